//! Patterns with the same ten distances form a class. There are few enough to merge by table.

use std::collections::HashMap;

use crate::distances::GOALS;

type Class = [u8; GOALS];

#[derive(Default)]
pub struct Classes {
    all: Vec<Class>,
    ids: HashMap<Class, u8>,
}

impl Classes {
    pub fn id(&mut self, class: Class) -> u8 {
        *self.ids.entry(class).or_insert_with(|| {
            self.all.push(class);
            u8::try_from(self.all.len() - 1).expect("a class id fits a byte")
        })
    }

    /// The class of two groups of suits together, for every two classes. Adds those not yet met.
    pub fn merge_table(&mut self) -> Vec<u8> {
        let mut table = vec![0; 256 * 256];
        let mut a = 0;
        while a < self.all.len() {
            for b in 0..=a {
                let id = self.id(merge(self.all[a], self.all[b]));
                table[a * 256 + b] = id;
                table[b * 256 + a] = id;
            }
            a += 1;
        }
        table
    }

    /// For each class, its distances in nine-bit fields: in order of sets, then in reverse.
    pub fn distance_table(&self) -> Vec<u8> {
        let pack = |word: u64, &distance: &u8| word << 9 | u64::from(distance);
        let mut bytes = Vec::new();
        for class in &self.all {
            let halves = [&class[..5], &class[5..]];
            let in_order = halves.map(|half| half.iter().rev().fold(0, pack));
            let reversed = halves.map(|half| half.iter().fold(0, pack));
            bytes.extend(in_order.into_iter().chain(reversed).flat_map(u64::to_le_bytes));
        }
        bytes.resize(256 * 32, 0);
        bytes
    }
}

/// The cheapest way to share out each goal's sets and pair.
fn merge(a: Class, b: Class) -> Class {
    std::array::from_fn(|goal| {
        let shares = (0..=goal).filter(|own| own % 5 <= goal % 5);
        shares.map(|own| a[own] + b[goal - own]).min().expect("a goal can be left to one side")
    })
}
