//! Sorting, threads, chance and the counting of uses, for both searches. The standard sorts and rayon's
//! iterators are large, and would be compiled again for each caller's closure. Here they are compiled once.

use std::sync::{Mutex, MutexGuard};

use rand::Rng;
use rayon::prelude::*;

pub(crate) const POISONED: &str = "another thread of the search has panicked";

pub(crate) fn lock<Value>(mutex: &Mutex<Value>) -> MutexGuard<'_, Value> {
    mutex.lock().expect(POISONED)
}

/// Sorts by a number, the least first. Items with the same number keep their order.
pub(crate) fn sort_by_number<Item, Number: Into<f64>>(items: &mut [Item], number: impl Fn(&Item) -> Number) {
    items.sort_by_cached_key(|item| {
        // The bits of a negative number run backwards.
        let bits = number(item).into().to_bits() as i64;
        if bits < 0 { bits ^ i64::MAX } else { bits }
    });
}

/// Does the work for each item on rayon's current threads, and gives the results in order.
pub(crate) fn in_parallel<Item: Send, Output: Send>(
    items: impl ExactSizeIterator<Item = Item>,
    work: impl Fn(Item) -> Output + Sync,
) -> Vec<Output> {
    type Task<'a> = Box<dyn FnOnce() + Send + 'a>;
    fn run(tasks: Vec<Task>) {
        tasks.into_par_iter().with_max_len(1).for_each(|task| task());
    }
    let (mut outputs, work): (Vec<Option<Output>>, _) = ((0..items.len()).map(|_| None).collect(), &work);
    let tasks = items.zip(&mut outputs).map(|(item, out)| Box::new(move || *out = Some(work(item))) as Task);
    run(tasks.collect());
    outputs.into_iter().flatten().collect()
}

/// Adds `change` to the uses of each root. A node uses its children only while something uses it.
/// Gives the number of nodes that come into use, or go out of it.
pub(crate) fn count_uses<Children: Iterator<Item = u32>>(
    uses: &mut [u32],
    roots: impl IntoIterator<Item = u32>,
    change: i32,
    children: impl Fn(u32) -> Children,
) -> usize {
    let (mut pending, mut changed) = (smallvec::SmallVec::<[u32; 64]>::from_iter(roots), 0);
    while let Some(node) = pending.pop() {
        let before = uses[node as usize];
        uses[node as usize] = before.strict_add_signed(change);
        if before == 0 || uses[node as usize] == 0 {
            changed += 1;
            pending.extend(children(node));
        }
    }
    changed
}

/// A random number below a limit of less than 2³². Unlike `random_range`, it always takes one draw.
#[inline]
pub(crate) fn random_below(random: &mut impl Rng, limit: usize) -> usize {
    (((random.next_u64() >> 32) * limit as u64) >> 32) as usize
}
