//! Which part of a conversation still counts after the user rewound it.
//!
//! Hosts only append to a transcript, so what was taken back stays in the file. The exchanges form
//! a tree, and the way from its root to the latest one is what really happened.

/// A prompt, and all that follows until the agent waits for the next. Numbered in file order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Exchange(u32);

impl Exchange {
    /// What comes before the first prompt.
    pub(super) const START: Self = Self(0);
}

#[derive(Debug)]
pub(super) struct Branches {
    /// For each exchange, the one that it follows.
    parents: Vec<Exchange>,
    /// The exchange that the conversation is in.
    pub(super) head: Exchange,
}

impl Default for Branches {
    fn default() -> Self {
        Self { parents: vec![Exchange::START], head: Exchange::START }
    }
}

impl Branches {
    /// Begins an exchange after the current one.
    pub(super) fn begin(&mut self) {
        self.parents.push(self.head);
        self.head = Exchange(self.parents.len() as u32 - 1);
    }

    /// The current exchange and those that led to it, latest first, down to the start.
    pub(super) fn way_back(&self) -> impl Iterator<Item = Exchange> {
        let parent = |it: &Exchange| (*it != Exchange::START).then(|| self.parents[it.0 as usize]);
        std::iter::successors(Some(self.head), parent)
    }

    /// A test of whether an exchange still counts.
    pub(super) fn live(&self) -> impl Fn(Exchange) -> bool + use<> {
        let mut live = vec![false; self.parents.len()];
        self.way_back().for_each(|it| live[it.0 as usize] = true);
        move |exchange| live[exchange.0 as usize]
    }
}

/// A value that the agent keeps rewriting, such as its plan, as each exchange left it.
#[derive(Debug, Default)]
pub(super) struct Versions<T>(Vec<(Exchange, T)>);

impl<T> Versions<T> {
    /// A rewind past more versions than these finds none.
    const MOST: usize = 50;

    pub(super) fn set(&mut self, exchange: Exchange, value: T) {
        self.0.pop_if(|(last, _)| *last == exchange);
        if self.0.len() == Self::MOST {
            self.0.remove(0);
        }
        self.0.push((exchange, value));
    }

    /// The latest version that was not taken back.
    pub(super) fn current(&self, branches: &Branches) -> Option<&T> {
        let mut way_back = branches.way_back().peekable();
        // Both run from the latest exchange to the earliest, so one pass over each is enough.
        let latest = self.0.iter().rev().find(|(exchange, _)| {
            while way_back.next_if(|it| it.0 > exchange.0).is_some() {}
            way_back.peek() == Some(exchange)
        });
        latest.map(|(_, value)| value)
    }
}
