//! Waits for many actions, of which most are in the cache.

use std::task::Poll;

use futures::StreamExt;
use futures::stream::FuturesUnordered;

/// The results in the order of the futures, which all run side by side.
///
/// Unlike the function of the `futures` crate, it keeps only those that have to wait. So thousands of
/// cached actions use the same memory one after the other.
pub async fn join_all<F: Future>(futures: impl IntoIterator<Item = F>) -> Vec<F::Output> {
    let futures = futures.into_iter();
    let mut results = Vec::with_capacity(futures.size_hint().0);
    let mut waiting = FuturesUnordered::new();
    for (index, future) in futures.enumerate() {
        let mut future = Box::pin(future);
        match futures::poll!(future.as_mut()) {
            Poll::Ready(result) => results.push(Some(result)),
            Poll::Pending => {
                results.push(None);
                waiting.push(async move { (index, future.await) });
            }
        }
    }
    while let Some((index, result)) = waiting.next().await {
        results[index] = Some(result);
    }
    let ended = |result: Option<F::Output>| result.expect("every future has ended");
    results.into_iter().map(ended).collect()
}
