//! Maps pure work over notes, on every core with the `parallel` feature. Results keep their order.
//!
//! Fill the project's lazy values before a map, never for the first time inside one: a worker that
//! waits for its own result would wait for ever.

/// Starting the threads costs more than the work on this many notes does.
const FEW_NOTES: usize = 32;
/// A thread that took more items than this at once would leave the others idle at the end.
#[cfg(feature = "parallel")]
const LONGEST_TURN: usize = 64;

/// Calls `work` with each item and its index.
pub(crate) fn map<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(usize, &'a T) -> U + Sync + Send,
) -> Vec<U> {
    map_passes(items.len(), items, work)
}

/// Does `work` on so many notes. Where another core is there for it, that does `preparation`, which
/// `work` does itself if it needs the result.
pub(crate) fn ahead<T>(
    notes: usize,
    preparation: impl FnOnce() + Send,
    work: impl FnOnce() -> T,
) -> T {
    #[cfg(feature = "parallel")]
    if notes > FEW_NOTES {
        return rayon::in_place_scope(|scope| {
            scope.spawn(|_| preparation());
            work()
        });
    }
    let _ = (notes, preparation);
    work()
}

/// [`map`] for items that are far less work than a note, such as entries.
pub(crate) fn map_light<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(usize, &'a T) -> U + Sync + Send,
) -> Vec<U> {
    const WORTH_A_NOTE: usize = 16;
    map_passes(items.len() / WORTH_A_NOTE, items, work)
}

/// [`map`] for a few items, each of which stands for a pass over that many notes.
pub(crate) fn map_passes<'a, T: Sync, U: Send>(
    notes: usize,
    items: &'a [T],
    work: impl Fn(usize, &'a T) -> U + Sync + Send,
) -> Vec<U> {
    if notes > FEW_NOTES {
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            let items = items.par_iter().with_max_len(LONGEST_TURN).enumerate();
            return items.map(|(index, item)| work(index, item)).collect();
        }
    }
    items.iter().enumerate().map(|(index, item)| work(index, item)).collect()
}
