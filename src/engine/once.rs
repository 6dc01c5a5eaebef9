//! Results that many futures want and one computes.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use async_lock::OnceCell;

pub struct OnceMap<K, V>(Mutex<HashMap<K, Arc<OnceCell<V>>>>);

impl<K, V> Default for OnceMap<K, V> {
    fn default() -> Self {
        OnceMap(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> OnceMap<K, V> {
    /// The first caller computes; the others wait for it. Its future is boxed, so that those who
    /// only wait stay small.
    pub async fn get<F: Future<Output = V>>(&self, key: K, compute: impl FnOnce() -> F) -> V {
        let cell = self
            .0
            .lock()
            .expect("no panic holds the lock")
            .entry(key)
            .or_default()
            .clone();
        cell.get_or_init(|| Box::pin(compute())).await.clone()
    }
}
