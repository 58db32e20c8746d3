//! Maps pure work over notes, on every core with the `parallel` feature. Results keep their order.
//!
//! Fill the project's lazy values before a map, never for the first time inside one: a worker that
//! waits for its own result would wait for ever.

/// Calls `work` with each item and its index.
pub(crate) fn map<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(usize, &'a T) -> U + Sync + Send,
) -> Vec<U> {
    // Starting the threads costs more than a few items do.
    #[cfg(feature = "parallel")]
    if items.len() > 32 {
        use rayon::prelude::*;
        return items.par_iter().enumerate().map(|(index, item)| work(index, item)).collect();
    }
    items.iter().enumerate().map(|(index, item)| work(index, item)).collect()
}
