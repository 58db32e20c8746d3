//! Shares a number of bytes fairly between lists whose lines can be shown longer or shorter.

use super::Length;

/// Lists that are each shown from their start.
pub(crate) struct Budget<Cost> {
    left: usize,
    /// The bytes that line `index` of `list` takes at a length.
    cost: Cost,
    lists: Vec<List>,
}

#[derive(Default)]
struct List {
    shown: Vec<(Length, usize)>,
    spent: usize,
}

/// How far one list may grow in a step.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub(crate) list: usize,
    pub(crate) most_lines: usize,
    pub(crate) most_bytes: usize,
}

impl<Cost: Fn(usize, usize, Length) -> usize> Budget<Cost> {
    pub(crate) fn new(bytes: usize, lists: usize, cost: Cost) -> Self {
        Self { left: bytes, cost, lists: (0..lists).map(|_| List::default()).collect() }
    }

    /// Adds lines, each to the list that has spent least.
    pub(crate) fn admit(&mut self, shares: &[Share], length: Length) {
        let mut open = shares.to_vec();
        while let Some(turn) = self.poorest(open.iter().copied()) {
            let share = open[turn];
            let index = self.lists[share.list].shown.len();
            if index >= share.most_lines {
                open.remove(turn);
                continue;
            }
            let cost = (self.cost)(share.list, index, length);
            if self.pay(share, 0, cost) {
                self.lists[share.list].shown.push((length, cost));
            } else {
                open.remove(turn);
            }
        }
    }

    /// Brings the shown lines up to `length`, in turns as above, passing over those that do not fit.
    pub(crate) fn lengthen(&mut self, shares: &[Share], length: Length) {
        let mut open: Vec<(Share, usize)> = shares.iter().map(|&share| (share, 0)).collect();
        while let Some(turn) = self.poorest(open.iter().map(|&(share, _)| share)) {
            let (share, index) = open[turn];
            open[turn].1 += 1;
            let Some(&(had, paid)) = self.lists[share.list].shown.get(index) else {
                open.remove(turn);
                continue;
            };
            if had < length {
                let cost = (self.cost)(share.list, index, length);
                if self.pay(share, paid, cost) {
                    self.lists[share.list].shown[index] = (length, cost);
                }
            }
        }
    }

    /// Whether each list shows all the lines that its share allows.
    pub(crate) fn is_filled(&self, shares: &[Share]) -> bool {
        shares.iter().all(|share| self.lists[share.list].shown.len() >= share.most_lines)
    }

    /// For each list, the length of each line that is shown.
    pub(crate) fn into_lengths(self) -> Vec<Vec<Length>> {
        let lengths = |list: List| list.shown.into_iter().map(|(length, _)| length).collect();
        self.lists.into_iter().map(lengths).collect()
    }

    fn poorest(&self, shares: impl Iterator<Item = Share>) -> Option<usize> {
        shares.enumerate().min_by_key(|(_, share)| self.lists[share.list].spent).map(|(at, _)| at)
    }

    fn pay(&mut self, share: Share, refund: usize, cost: usize) -> bool {
        let list = &mut self.lists[share.list];
        let spent = list.spent - refund + cost;
        let fits = cost <= self.left + refund && spent <= share.most_bytes;
        if fits {
            self.left = self.left + refund - cost;
            list.spent = spent;
        }
        fits
    }
}
