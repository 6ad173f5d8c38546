//! One hand on a wall laid out by the test. Players throw what they draw, unless told otherwise.

use rand::seq::SliceRandom;

use crate::game::{Action, DrawReason, Event, Round, Rules, Situation, Step, Table, Wall, Win};
use crate::policy::{Policy, Tsumogiri};
use crate::scoring::Yaku;
use crate::stats::generator;
use crate::tiles::literal::{kinds, tiles};
use crate::tiles::{BySeat, KindSet, Points, Seat, Tile};

/// The places of the wall that matter. The other tiles fill the rest.
#[derive(Clone)]
pub(super) struct Script {
    rules: Rules,
    situation: Situation,
    places: [Option<Tile>; 136],
    withheld: KindSet,
}

impl Script {
    /// East 1, with north as dora.
    pub(super) fn new() -> Self {
        Self::in_round(0)
    }

    pub(super) fn in_round(index: usize) -> Self {
        let round = Round::from_index(index).unwrap();
        let situation = Situation { round, dealer: round.dealer(), ..Situation::default() };
        Self { rules: Rules::TENHOU, situation, places: [None; 136], withheld: KindSet::EMPTY }.put(
            Wall::FIRST_INDICATOR,
            1,
            "3z",
        )
    }

    /// East 1 among three, with the green dragon as dora.
    pub(super) fn of_three() -> Self {
        let rules = Rules::TENHOU_SANMA;
        Self { rules, situation: Situation::starting(&rules), ..Self::new() }.indicator("5z")
    }

    pub(super) fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    pub(super) fn counters_and_sticks(self, counters: u8, sticks: u8) -> Self {
        Self { situation: Situation { counters, sticks, ..self.situation }, ..self }
    }

    pub(super) fn scores(self, scores: [i32; 4]) -> Self {
        Self {
            situation: Situation { scores: BySeat(scores.map(Points)), ..self.situation },
            ..self
        }
    }

    /// Some or all of a seat's deal.
    pub(super) fn hand(self, seat: usize, text: &str) -> Self {
        let first = 13 * self.turn_of(seat);
        self.put(first, 1, text)
    }

    /// Draws in order, from the one with this index.
    pub(super) fn draws(self, first: usize, text: &str) -> Self {
        self.put(Wall::FIRST_DRAW + first, 1, text)
    }

    /// A seat's first draws, if nobody calls.
    pub(super) fn draws_of(self, seat: usize, text: &str) -> Self {
        let first = Wall::FIRST_DRAW + self.turn_of(seat);
        let stride = self.rules.players.count();
        self.put(first, stride, text)
    }

    pub(super) fn replacements(self, text: &str) -> Self {
        self.put(Wall::FIRST_REPLACEMENT, 1, text)
    }

    pub(super) fn indicator(self, text: &str) -> Self {
        self.put(Wall::FIRST_INDICATOR, 1, text)
    }

    pub(super) fn ura(self, text: &str) -> Self {
        self.put(Wall::FIRST_URA, 1, text)
    }

    pub(super) fn kan_indicators(self, text: &str) -> Self {
        self.put(Wall::FIRST_INDICATOR + 1, 1, text)
    }

    /// Keeps the other copies of these kinds in the deals and the dead wall.
    pub(super) fn withholding(self, text: &str) -> Self {
        Self { withheld: kinds(text), ..self }
    }

    fn turn_of(&self, seat: usize) -> usize {
        self.rules.players.turns_after(Seat::ALL[seat], self.situation.dealer)
    }

    fn put(mut self, first: usize, stride: usize, text: &str) -> Self {
        for (nth, tile) in text.split_whitespace().flat_map(tiles).enumerate() {
            self.places[first + nth * stride] = Some(tile);
        }
        self
    }

    fn wall(&self) -> Wall {
        let mut rest = Wall::tiles(&self.rules).to_vec();
        for tile in self.places.iter().flatten() {
            let copy = rest.iter().position(|other| other == tile);
            rest.remove(copy.unwrap_or_else(|| panic!("the script uses too many {tile}")));
        }
        rest.shuffle(&mut generator(0, 0));
        rest.sort_by_key(|tile| self.withheld.contains(tile.kind()));
        let mut places = self.places;
        let live = Wall::FIRST_DRAW..Wall::FIRST_REPLACEMENT;
        let mut used = Vec::from_iter(Wall::places(self.rules.players));
        used.sort_by_key(|index| live.contains(index));
        for index in used {
            places[index] = places[index].or_else(|| rest.pop());
        }
        Wall(places.map(|tile| tile.or(places[0]).unwrap()))
    }

    /// Starts the hand, and makes `moves` as [`Scene::play`] does.
    pub(super) fn play(&self, moves: &str) -> Scene {
        let wall = self.wall();
        let table = Table::with_walls(self.rules, self.situation, move |_| wall.clone());
        Scene { table, events: Vec::new() }.play(moves)
    }
}

/// A scripted hand in play.
pub(super) struct Scene {
    pub(super) table: Table,
    pub(super) events: Vec<Event>,
}

/// How a scripted hand ended.
#[derive(Debug, Default)]
pub(super) struct Ended {
    pub(super) wins: Vec<Win>,
    pub(super) draw: Option<DrawReason>,
    /// The payments, with sticks won and without sticks paid.
    pub(super) deltas: [i32; 4],
    /// The next hand's round, counters and sticks, unless the game is over.
    pub(super) next: Option<(usize, u8, u8)>,
}

impl Scene {
    /// Makes moves such as `1 pon 555z, 1 discard 9s`, each at its next chance.
    pub(super) fn play(mut self, moves: &str) -> Self {
        for (seat, name) in moves.split(", ").filter_map(|text| text.split_once(' ')) {
            let seat = Seat::ALL[seat.parse::<usize>().unwrap()];
            let find = |table: &Table| {
                let mut legal = table.board(seat).legal_actions();
                legal.find(|action| table.is_waiting_for(seat) && action.to_string() == name)
            };
            self = self.until(name, |table| find(table).is_some());
            self.table.act(seat, find(&self.table).unwrap()).unwrap();
        }
        self
    }

    /// Plays on until this many draws have been made, replacements included.
    pub(super) fn until_draw(self, count: u8) -> Self {
        let has_drawn = |table: &Table| {
            let board = table.board(Seat::default());
            board.draws_left() == board.players().draws() - count
        };
        self.until("that draw", has_drawn)
    }

    /// Plays on until the discard that follows that many draws.
    pub(super) fn until_discard(self, count: u8) -> Self {
        let on_offer =
            |table: &Table| Seat::ALL.iter().any(|&it| table.board(it).offered().is_some());
        self.until_draw(count).until("a discard", on_offer)
    }

    fn until(mut self, goal: &str, reached: impl Fn(&Table) -> bool) -> Self {
        while !reached(&self.table) {
            assert_ne!(self.step(), Some(&Event::EndHand), "the hand ended before {goal}");
        }
        self
    }

    fn step(&mut self) -> Option<&Event> {
        match self.table.step() {
            Step::Event(event) => {
                self.events.push(event);
                self.events.last()
            }
            Step::Ask(seat) => {
                self.table.act(seat, Tsumogiri.choose(self.table.board(seat))).unwrap();
                None
            }
            Step::Over(_) => panic!("the game is over"),
        }
    }

    /// What `seat` may do now, other than discard or pass.
    pub(super) fn choices(&self, seat: usize) -> Vec<String> {
        (self.table.board(Seat::ALL[seat]).legal_actions())
            .filter(|action| !matches!(action, Action::Discard { .. } | Action::Pass))
            .map(|action| action.to_string())
            .collect()
    }

    pub(super) fn end(&mut self) -> Ended {
        let mut ended = Ended::default();
        let mut is_over = false;
        loop {
            let deltas = match self.step() {
                Some(Event::Win(win)) => {
                    ended.wins.push(Win::clone(win));
                    win.deltas
                }
                Some(Event::DrawnHand(drawn)) => {
                    ended.draw = drawn.reason;
                    drawn.deltas
                }
                Some(Event::StartHand(deal)) if is_over => {
                    ended.next = Some((deal.round.index(), deal.counters, deal.sticks.unwrap()));
                    return ended;
                }
                Some(Event::EndGame(_)) => return ended,
                event => {
                    is_over |= event == Some(&Event::EndHand);
                    continue;
                }
            };
            for (seat, delta) in deltas.unwrap().iter() {
                ended.deltas[seat.index()] += delta.0;
            }
        }
    }
}

impl Ended {
    /// The first winner's yaku.
    pub(super) fn yaku(&self) -> Vec<Yaku> {
        self.wins[0].score.unwrap().yaku().map(|(yaku, _)| yaku).collect()
    }
}
