//! Rules out most texts for a query before they are cut into words.
//!
//! This is the shift-and search for several short patterns at once. It passes over all that is no
//! letter, since `set-up` spells `setup`.

/// So many letters of a beginning are looked for.
const LETTERS: usize = 4;
/// Beginnings that share a lane let their letters be mixed, which only lets more through.
const LANES: usize = u64::BITS as usize / LETTERS;
const EVERY_LANE: u64 = (1 << LANES) - 1;

pub(super) struct Sieve {
    /// For each byte, a bit for each place and lane in which it may stand.
    allowed: [u64; 256],
    count: usize,
}

impl Default for Sieve {
    fn default() -> Self {
        Self { allowed: [0; 256], count: 0 }
    }
}

impl Sieve {
    /// Lets through the texts that have the letters with which `beginning` opens.
    pub(super) fn add(&mut self, beginning: &str) {
        // Only a text that is not ASCII could have it, and all of those pass.
        if !beginning.starts_with(|c: char| c.is_ascii()) {
            return;
        }
        let letters: Vec<_> =
            beginning.bytes().take_while(u8::is_ascii_alphabetic).take(LETTERS).collect();
        // A short one ends in the last place too, and anything may stand before it.
        let wanted =
            std::iter::repeat_n(None, LETTERS - letters.len()).chain(letters.iter().map(Some));
        for (place, letter) in wanted.enumerate() {
            for (byte, allowed) in (0..=u8::MAX).zip(&mut self.allowed) {
                let fits = letter.is_none_or(|it| it.eq_ignore_ascii_case(&byte));
                *allowed |= u64::from(fits) << (place * LANES + self.count % LANES);
            }
        }
        self.count += 1;
    }

    pub(super) fn lets_through(&self, text: &str) -> bool {
        if !text.is_ascii() {
            return true;
        }
        let step =
            |state: u64, byte: u8| (state << LANES | EVERY_LANE) & self.allowed[usize::from(byte)];
        let mut state = (0..LETTERS).fold(0, |state, _| step(state, b' '));
        let mut reached = state;
        for byte in text.bytes() {
            state = std::hint::select_unpredictable(
                byte.is_ascii_alphabetic(),
                step(state, byte),
                state,
            );
            reached |= state;
        }
        reached >> ((LETTERS - 1) * LANES) != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_passes_only_with_a_beginning_in_any_case_and_spacing() {
        let mut sieve = Sieve::default();
        ["setup", "db", "潮"].into_iter().for_each(|it| sieve.add(it));
        for text in ["The SETUP", "set-up", "db", "a dB", "Sétup", "潮汐"] {
            assert!(sieve.lets_through(text), "{text}");
        }
        for text in ["", "The settings", "bd 12"] {
            assert!(!sieve.lets_through(text), "{text}");
        }
        sieve.add("12");
        assert!(sieve.lets_through("012"));
    }
}
