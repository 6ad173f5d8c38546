//! What the players' terms mean on such a table: blocks, waits, cover, and the way to each yaku.

use super::naive::{self, Counts, ORPHANS, Target, changed};
use super::table::{After, NORTH, Table, index, indices};
use crate::analysis::{Block, Candidate, Cover, Role, Shape, Threat, Wait};
use crate::scoring::Yaku;
use crate::tiles::{MeldKind, Players, Tile, Who};

fn block_tiles(Block { shape, lowest }: Block) -> Option<Vec<usize>> {
    let (low, is_number, number) = (index(lowest), index(lowest) < 27, index(lowest) % 9);
    match shape {
        Shape::Run => (is_number && number <= 6).then(|| vec![low, low + 1, low + 2]),
        Shape::Triplet => Some(vec![low; 3]),
        Shape::Pair => Some(vec![low; 2]),
        Shape::TwoSided => (is_number && (1..=6).contains(&number)).then(|| vec![low, low + 1]),
        Shape::Edge => (is_number && [0, 7].contains(&number)).then(|| vec![low, low + 1]),
        Shape::Closed => (is_number && number <= 6).then(|| vec![low, low + 2]),
        _ => None,
    }
}

pub(super) fn times(block: Block, hand: &Counts) -> u8 {
    let tiles = block_tiles(block).unwrap();
    tiles
        .iter()
        .map(|&it| hand[it] / tiles.iter().filter(|&&other| other == it).count() as u8)
        .min()
        .unwrap()
}

impl Table<'_> {
    pub(super) fn distance(&self, yaku: Yaku, after: &After) -> Option<i8> {
        let melded = || {
            after.melds.iter().map(|meld| Vec::from_iter(meld.tiles().iter().map(|&it| index(it))))
        };
        let within = |allowed: &dyn Fn(usize) -> bool| {
            self.tiles
                .within(allowed)
                .shanten(&after.counts)
                .filter(|_| melded().flatten().all(allowed))
        };
        let with = |sets: &[[usize; 3]]| {
            let is_melded = |set: &[usize; 3]| {
                melded().any(|it| {
                    set.iter().all(|kind| it.contains(kind))
                        && it.iter().all(|kind| set.contains(kind))
                })
            };
            let fixed = sets.iter().copied().filter(|set| !is_melded(set)).collect();
            Target { fixed, ..self.tiles.within(|_| true) }.shanten(&after.counts)
        };
        let runs = |starts: [usize; 3]| with(&starts.map(|low| [low, low + 1, low + 2]));
        let triplet = |kind: usize| {
            let owned =
                after.counts[kind] + melded().flatten().filter(|&it| it == kind).count() as u8;
            with(&[[kind; 3]]).filter(|_| owned > 0 && owned + self.unseen[kind] >= 3)
        };
        match yaku {
            Yaku::Tanyao => within(&|kind| !ORPHANS.contains(&kind)),
            Yaku::Honitsu => {
                (0..3).filter_map(|suit| within(&|kind| kind / 9 == suit || kind >= 27)).min()
            }
            Yaku::Chinitsu => (0..3).filter_map(|suit| within(&|kind| kind / 9 == suit)).min(),
            Yaku::Sanshoku => (0..7).filter_map(|low| runs([low, low + 9, low + 18])).min(),
            Yaku::Ittsu => {
                [0, 9, 18].into_iter().filter_map(|low| runs([low, low + 3, low + 6])).min()
            }
            Yaku::Toitoi => (Target { has_runs: false, ..self.tiles.within(|_| true) }
                .shanten(&after.counts))
            .filter(|_| after.melds.iter().all(|meld| meld.kind() != MeldKind::Chi)),
            Yaku::Chanta | Yaku::Junchan => {
                let allowed = |kind: usize| kind < 27 || yaku == Yaku::Chanta;
                let fits =
                    |set: Vec<usize>| set.iter().any(|&it| allowed(it) && ORPHANS.contains(&it));
                let target = Target { is_outside: true, ..self.tiles.within(allowed) };
                target.shanten(&after.counts).filter(|_| melded().all(fits))
            }
            Yaku::Chiitoitsu => naive::seven_pairs(&after.counts),
            Yaku::Kokushi => naive::orphans(&after.counts),
            Yaku::SeatWind => triplet(self.winds()[0]),
            Yaku::RoundWind => triplet(self.winds()[1]),
            Yaku::Haku => triplet(31),
            Yaku::Hatsu => triplet(32),
            Yaku::Chun => triplet(33),
            _ => panic!("{yaku} has no distance"),
        }
    }

    pub(super) fn is_wait(&self, wait: Wait, of: &Candidate) -> bool {
        let (hand, kinds, yakuless) =
            (&self.after(of).counts, indices(wait.kinds), self.yakuless(of));
        let completes = |tiles: &[usize]| {
            let rest = tiles
                .iter()
                .try_fold(*hand, |hand, &it| (hand[it] > 0).then(|| changed(hand, it, -1)));
            rest.is_some_and(|rest| self.tiles.shanten(&rest) < 0)
        };
        let has_shape = match (wait.shape, &kinds[..]) {
            (Shape::TwoSided, &[low, high]) => high == low + 3 && completes(&[low + 1, low + 2]),
            (Shape::Closed, &[kind]) => completes(&[kind - 1, kind + 1]),
            (Shape::Edge, &[kind]) if kind % 9 == 2 => completes(&[kind - 2, kind - 1]),
            (Shape::Edge, &[kind]) => kind % 9 == 6 && completes(&[kind + 1, kind + 2]),
            (Shape::Pair, &[one, other]) => completes(&[one, one]) && completes(&[other, other]),
            (Shape::Single, &[kind]) => hand[kind] > 0,
            (shape, _) => shape == Shape::Many,
        };
        self.tiles.shanten(hand) == 0
            && self.tiles.useful(hand) == kinds
            && indices(wait.yakuless).iter().filter(|&&it| self.unseen[it] > 0).eq(&yakuless)
            && wait.live == self.live(&kinds) - self.live(&yakuless)
            && has_shape
    }

    pub(super) fn is_threat(&self, who: Who, is_dealer: bool, threat: Threat) -> bool {
        let seat = self.seat_of(who);
        let melds = self.board.player(seat).melds();
        is_dealer == (seat == self.board.situation().dealer)
            && match threat {
                Threat::Riichi => self.riichi[seat],
                Threat::Melds(count) => melds.len() == usize::from(count),
                Threat::Dama => {
                    !self.riichi[seat] && melds.iter().all(|it| it.kind() == MeldKind::ClosedKan)
                }
            }
    }

    pub(super) fn is_cover(&self, cover: Cover, thrown: Tile, who: Who) -> bool {
        let (kind, seat) = (index(thrown), self.seat_of(who));
        let is_safe = |kind| self.genbutsu[seat].contains(&kind);
        // The two tiles of each two-sided wait on it that would not be furiten.
        let below =
            (kind < 27 && kind % 9 >= 3 && !is_safe(kind - 3)).then(|| [kind - 2, kind - 1]);
        let above =
            (kind < 27 && kind % 9 <= 5 && !is_safe(kind + 3)).then(|| [kind + 1, kind + 2]);
        let open = Vec::from_iter(below.into_iter().chain(above));
        let is_possible = |pair: &[usize; 2]| pair.iter().all(|&it| self.unseen[it] > 0);
        let (is_middle, is_open) = ((3..=5).contains(&(kind % 9)), open.iter().any(is_possible));
        let is_runless = kind < 27 && !self.tiles.makes_runs(kind);
        let fits_runless = matches!(cover, Cover::Genbutsu | Cover::JustPassed | Cover::NoRun(_));
        is_safe(kind) == (cover == Cover::Genbutsu)
            && (fits_runless || !is_runless)
            && match cover {
                Cover::Genbutsu => true,
                Cover::JustPassed => self.passed[seat].contains(&kind),
                Cover::Honour(unseen) => kind >= 27 && self.unseen[kind] == unseen,
                Cover::NoRun(unseen) => is_runless && self.unseen[kind] == unseen,
                Cover::Suji => kind < 27 && open.is_empty(),
                Cover::Wall(wall) => {
                    !is_open
                        && self.unseen[index(wall)] == 0
                        && open.concat().contains(&index(wall))
                }
                Cover::OneChance(last) => {
                    self.unseen[index(last)] == 1 && open.iter().all(|it| it.contains(&index(last)))
                }
                Cover::TheirSuit => {
                    let mut suits =
                        self.board.player(seat).melds().iter().map(|it| index(it.tiles()[0]) / 9);
                    is_open
                        && suits.clone().any(|it| it == kind / 9)
                        && suits.all(|it| it == kind / 9 || it == 3)
                }
                Cover::HalfSuji => is_middle && open.len() == 1,
                Cover::Terminal => is_open && ORPHANS.contains(&kind),
                Cover::NoSuji => is_open && !is_middle,
                Cover::Middle => is_middle && open.len() == 2,
            }
    }

    pub(super) fn is_role(&self, role: Role, view: &Candidate) -> bool {
        let (kind, rest) = (index(view.discard.unwrap()), self.after(view).counts);
        let is_near = |other: usize| {
            other == kind || kind < 27 && other / 9 == kind / 9 && other.abs_diff(kind) <= 2
        };
        let is_lone = (0..34).all(|other| rest[other] == 0 || !is_near(other));
        let is_yakuhai = kind >= 31 || self.winds().contains(&kind);
        let is_numbered = |numbers: &[usize]| {
            is_lone && self.tiles.makes_runs(kind) && numbers.contains(&(kind % 9 + 1))
        };
        let can_go_aside = kind == NORTH && self.tiles.0 == Players::Three;
        match role {
            Role::North => is_lone && can_go_aside,
            Role::NoRun(unseen) => {
                is_lone && kind < 27 && !self.tiles.makes_runs(kind) && self.unseen[kind] == unseen
            }
            Role::GuestWind(unseen) => {
                is_lone && !can_go_aside && kind >= 27 && !is_yakuhai && self.unseen[kind] == unseen
            }
            Role::Yakuhai(unseen) => is_lone && is_yakuhai && self.unseen[kind] == unseen,
            Role::Overlapped(by) => {
                is_numbered(&[1, 9]) && rest[index(by)] > 0 && index(by).abs_diff(kind) == 3
            }
            Role::Terminal => is_numbered(&[1, 9]),
            Role::Outer => is_numbered(&[2, 8]),
            Role::Inner => is_numbered(&[3, 4, 5, 6, 7]),
            Role::Part(block) => {
                times(block, &changed(rest, kind, 1)) > 0
                    && block_tiles(block).unwrap().contains(&kind)
            }
        }
    }
}
