//! A fixed table from hashes to small numbers, in which a look-up needs no loop and no branch. The
//! build script fills it, so that no run has to.
//!
//! The hashes of one bucket share a shift, which is chosen so that each has a slot to itself.

use super::words::extend;

/// The lengths of both parts are powers of two.
#[derive(Debug)]
pub(crate) struct Lookup {
    pub(crate) shifts: &'static [u16],
    /// Each holds a hash, but for its top bits, and its number.
    pub(crate) slots: &'static [u64],
}

impl Lookup {
    /// 0 for a hash that is not in the table.
    #[inline]
    pub(crate) fn get(&self, hash: u64) -> usize {
        let shift = self.shifts[bucket(hash, self.shifts.len())];
        let held = self.slots[slot(hash, shift, self.slots.len())];
        let number = held as u16;
        std::hint::select_unpredictable(held == filled(hash, number), number, 0).into()
    }

    /// The table, and the values that its numbers stand for. Each is stored once, and the first is
    /// the default. `None` if there are too many.
    #[allow(dead_code, reason = "the library itself builds one only for fitting")]
    pub(crate) fn of<T: Copy + Default + Ord>(
        entries: &std::collections::BTreeMap<u64, T>,
    ) -> Option<(Self, Vec<T>)> {
        let size = (entries.len() * 5 / 4).next_power_of_two().max(4);
        let (mut shifts, mut slots) = (vec![0; size / 4], vec![0; size]);
        let mut values: Vec<_> = entries.values().copied().collect();
        values.sort_unstable();
        values.dedup();
        let mut hashes: Vec<_> = entries.keys().copied().collect();
        let bucket_of = |hash: &u64| bucket(*hash, size / 4);
        hashes.sort_by_key(bucket_of);
        let mut buckets: Vec<_> = hashes.chunk_by(|a, b| bucket_of(a) == bucket_of(b)).collect();
        // The fullest are the hardest to place.
        buckets.sort_by_key(|it| std::cmp::Reverse(it.len()));
        for members in buckets {
            let fits = |&shift: &u16| {
                let mut taken = std::collections::BTreeSet::new();
                let mut wanted = members.iter().map(|&hash| slot(hash, shift, size));
                wanted.all(|at| slots[at] == 0 && taken.insert(at))
            };
            let shift = (0..=u16::MAX).find(fits)?;
            for hash in members {
                let number = u16::try_from(1 + values.binary_search(&entries[hash]).ok()?).ok()?;
                shifts[bucket_of(hash)] = shift;
                slots[slot(*hash, shift, size)] = filled(*hash, number);
            }
        }
        values.insert(0, T::default());
        Some((Self { shifts: shifts.leak(), slots: slots.leak() }, values))
    }
}

fn bucket(hash: u64, buckets: usize) -> usize {
    (hash >> u32::BITS) as usize & (buckets - 1)
}

fn slot(hash: u64, shift: u16, slots: usize) -> usize {
    extend(hash, shift.into()) as usize & (slots - 1)
}

fn filled(hash: u64, number: u16) -> u64 {
    hash << u16::BITS | u64::from(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_hash_gives_its_value_and_any_other_the_default() {
        for count in [0, 1, 7, 3000] {
            let entries = (0..count).map(|it| (extend(1, it), 1 + it % 100)).collect();
            let (lookup, values) = Lookup::of(&entries).unwrap();
            assert!(entries.iter().all(|(&hash, &value)| values[lookup.get(hash)] == value));
            assert!((count..count + 3000).all(|it| values[lookup.get(extend(1, it))] == 0));
        }
    }
}
