//! One sort for all callers. Each use of the library's is compiled anew, and adds a kilobyte to the page's download.

use std::cmp::Ordering;

pub trait Sorting<T> {
    /// Items with equal keys keep their order.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sorting<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() < 2 {
            return;
        }
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that was in an earlier place has been swapped away from there.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::Sorting;

    #[test]
    fn it_agrees_with_the_stable_sort_of_the_library() {
        for count in 0..200u32 {
            let mut ours: Vec<(u32, u32)> =
                (0..count).map(|index| (index.wrapping_mul(2_654_435_761) % 13, index)).collect();
            let mut expected = ours.clone();
            expected.sort_by_key(|item| item.0);
            ours.order_by(|item| item.0);
            assert_eq!(ours, expected);
        }
    }
}
