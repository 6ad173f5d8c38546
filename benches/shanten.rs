//! Shanten and useful tiles over all three forms, beside the `xiangting` crate.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use oshihiki::{Hand, Kind, Suit, Tile};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use xiangting::PlayerCount;

/// Enough that the branch predictor cannot learn them.
const HANDS: usize = 100_000;

/// The same random hands, each in the form that its library takes.
fn deal(size: usize) -> (Vec<Hand>, Vec<[u8; 34]>) {
    let suits = [Suit::Man, Suit::Pin, Suit::Sou, Suit::Honour];
    let kinds: Vec<_> = suits
        .into_iter()
        .flat_map(|suit| (1..=9).filter_map(move |it| Kind::new(suit, it)))
        .collect();
    let mut wall: Vec<_> = kinds.iter().flat_map(|&kind| [Tile::from(kind); 4]).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let hand = |_| {
        let (tiles, _) = wall.partial_shuffle(&mut random, size);
        let hand = Hand::from_tiles(tiles.iter().copied()).expect("tiles of one wall fit a hand");
        (hand, std::array::from_fn(|index| hand.count(kinds[index])))
    };
    (0..HANDS).map(hand).unzip()
}

fn compare<A, B>(
    criterion: &mut Criterion,
    (name, size): (&str, usize),
    ours: impl Fn(Hand) -> A,
    theirs: impl Fn(&[u8; 34]) -> B,
) {
    let (hands, counts) = deal(size);
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(HANDS as u64));
    group.bench_function("oshihiki", |bencher| {
        bencher.iter(|| hands.iter().for_each(|&hand| drop(black_box(ours(hand)))));
    });
    group.bench_function("xiangting", |bencher| {
        bencher.iter(|| counts.iter().for_each(|hand| drop(black_box(theirs(hand)))));
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(30).configure_from_args();
    compare(&mut criterion, ("shanten", 14), oshihiki::shanten, |hand| {
        xiangting::calculate_replacement_number(hand, PlayerCount::Four)
    });
    compare(&mut criterion, ("useful", 13), oshihiki::useful_tiles, |hand| {
        xiangting::calculate_necessary_tiles(hand, PlayerCount::Four)
    });
    criterion.final_summary();
}
