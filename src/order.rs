//! A stable sort that is compiled once. The standard one is compiled again for each closure, which came to a
//! megabyte of the command and a tenth of the web page's code.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Each key is worked out once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        arrange(self, &swaps);
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        arrange(self, &swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|a, b| compare(*a, *b));
    for place in 0..count {
        // An earlier swap has moved that item on.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

fn arrange<T>(items: &mut [T], swaps: &[usize]) {
    for (place, source) in swaps.iter().enumerate() {
        items.swap(place, *source);
    }
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn it_agrees_with_the_standard_sort_and_keeps_ties_in_order() {
        for count in 0..200_usize {
            let items = Vec::from_iter((0..count).map(|at| (at * at * 31 % (count / 3 + 1), at)));
            let [mut standard, mut compared, mut keyed] = [(); 3].map(|()| items.clone());
            standard.sort_by_key(|item| item.0);
            compared.order_by(|a, b| a.0.cmp(&b.0));
            keyed.order_by_key(|item| item.0);
            assert_eq!([&compared, &keyed], [&standard; 2]);
        }
    }
}
