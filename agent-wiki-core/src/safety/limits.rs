//! Rule 14: how much is read, checked on sizes before any note is opened.

use super::Refusal;

/// A source with more notes is refused.
const MAX_NOTES: usize = 200_000;
/// A source whose notes are larger together is refused.
const MAX_TOTAL_BYTES: u64 = 2 << 30;

/// A running count of what a run would read.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    notes: usize,
    bytes: u64,
}

impl Tally {
    /// Counts one more note, and refuses as soon as a limit is passed.
    pub(crate) fn add(&mut self, bytes: u64) -> Result<(), Refusal> {
        self.notes += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        if self.notes > MAX_NOTES {
            Err(Refusal::OverLimit { limit: "200,000 notes" })
        } else if self.bytes > MAX_TOTAL_BYTES {
            Err(Refusal::OverLimit { limit: "2 GiB of notes" })
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_note_after_the_last_allowed_one_is_refused() {
        let mut tally = Tally::default();
        assert!((0..200_000).all(|_| tally.add(1).is_ok()));
        assert!(tally.add(1).is_err());
    }

    #[test]
    fn the_byte_after_the_last_allowed_one_is_refused() {
        let mut tally = Tally::default();
        assert!(tally.add(2 * 1024 * 1024 * 1024).is_ok());
        assert!(tally.add(1).is_err());
    }
}
