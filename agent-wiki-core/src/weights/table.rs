//! The weights in use: those that the build script compiled, unless `eval/` gives others.

use super::Totals;
use crate::vocabulary::Lookup;

#[derive(Debug)]
pub(super) struct Table {
    clues: Lookup,
    rows: &'static [Totals],
}

impl Table {
    /// All zero for a clue that has no line.
    #[inline]
    pub(super) fn get(&self, clue: u64) -> &Totals {
        &self.rows[self.clues.get(clue)]
    }
}

/// For notes, and for statements.
static BUILT_IN: [Table; 2] = include!(concat!(env!("OUT_DIR"), "/weights.rs"));
static IN_USE: std::sync::OnceLock<&[Table; 2]> = std::sync::OnceLock::new();

pub(super) fn tables() -> &'static [Table; 2] {
    IN_USE.get_or_init(|| &BUILT_IN)
}

/// Makes this process use other weights. It fails with the faulty line, or once any were used.
#[cfg(feature = "fitting")]
pub(crate) fn replace(text: &str) -> Result<(), &str> {
    let tables = super::file::read(text)?.map(|(clues, rows)| Table { clues, rows: rows.leak() });
    IN_USE.set(Box::leak(Box::new(tables))).map_err(|_| "weights are in use already")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Kind, Role, Standing};
    use crate::weights::file::{NOTE_OUTCOMES, STATEMENT_OUTCOMES, hash, read};

    #[test]
    fn a_weight_is_found_by_its_clue_and_a_faulty_line_is_named() {
        let [_, (clues, rows)] = read("[notes]\n\n[statements]\nbullet: bug +3").unwrap();
        let table = Table { clues, rows: rows.leak() };
        assert_eq!(table.get(hash(0, "bullet"))[..3], [0, 3, 0]);
        assert_eq!(*table.get(hash(0, "row")), Totals::default());
        assert_eq!(read("[notes]\n\n[statements]\nbullet: bugs +3").err(), Some("bullet: bugs +3"));
    }

    #[test]
    fn outcomes_are_in_the_order_of_their_enums() {
        let roles = Role::ALL.iter().map(|it| it.name());
        assert!(roles.chain([Standing::Historical.name()]).eq(NOTE_OUTCOMES.iter().copied()));
        assert!(Kind::ALL.iter().all(|&it| STATEMENT_OUTCOMES[it as usize] == it.name()));
    }
}
