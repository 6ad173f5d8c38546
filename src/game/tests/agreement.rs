//! The boards, each fed its own masked events, against a plain account of the unmasked ones.

use super::lively::LivelyGame;
use crate::game::{Board, Event, Rules, Wall};
use crate::tiles::{BySeat, Kind, KindSet, Points, Seat, Tile};

/// A game in lists of tiles, sharing no code with [`Board`].
#[derive(Default)]
struct Account {
    rules: Rules,
    /// The tiles that have not left the wall.
    wall: Vec<Tile>,
    indicators: Vec<Tile>,
    draws: u8,
    seats: BySeat<SeatAccount>,
    scores: BySeat<Points>,
    sticks: u8,
    /// The tile that has been let go, until it is clear that nobody wins on it.
    on_offer: Option<(Seat, Kind)>,
    /// A kan or a north has been declared, and ends ippatsu once it stands.
    kan_pending: bool,
}

#[derive(Default)]
struct SeatAccount {
    hand: Vec<Tile>,
    melded: Vec<Tile>,
    norths: u8,
    /// Each discard with its marks: tsumogiri, riichi, called.
    river: Vec<(Tile, bool, bool, bool)>,
    declaring: bool,
    riichi: bool,
    ippatsu: bool,
    waits: KindSet,
    /// A winning tile has gone by since the last discard that could change the hand.
    missed_win: bool,
}

fn take(tiles: &mut Vec<Tile>, tile: Tile) -> Tile {
    let index = tiles.iter().position(|&other| other == tile);
    tiles.remove(index.unwrap_or_else(|| panic!("{tile} came from nowhere")))
}

impl Account {
    fn follow(&mut self, event: &Event) {
        if matches!(event, Event::Draw { .. } | Event::Meld { .. } | Event::RiichiAccepted(_))
            && let Some((from, kind)) = self.on_offer.take()
        {
            for seat in from.others() {
                self.seats[seat].missed_win |= self.seats[seat].waits.contains(kind);
            }
        }
        match *event {
            Event::StartGame(_) => {
                self.wall = Wall::tiles(&self.rules).to_vec();
                self.seats_in_play().for_each(|seat| self.scores[seat] = self.rules.starting_score);
            }
            Event::StartHand(ref deal) => {
                let Self { rules, scores, sticks, .. } = *self;
                let wall = Wall::tiles(&rules).to_vec();
                *self = Self { rules, wall, scores, sticks, ..Self::default() };
                self.indicators.push(take(&mut self.wall, deal.indicator));
                for seat in self.seats_in_play() {
                    let dealt = deal.hands[seat].unwrap().tiles();
                    self.seats[seat].hand = dealt.map(|tile| take(&mut self.wall, tile)).collect();
                    self.seats[seat].waits = waits(&self.seats[seat].hand);
                }
            }
            Event::Draw { seat, tile } => {
                self.seats[seat].hand.push(take(&mut self.wall, tile.unwrap()));
                self.draws += 1;
                if std::mem::take(&mut self.kan_pending) {
                    self.end_ippatsu();
                }
            }
            Event::Discard { seat, tile, tsumogiri } => {
                self.seats[seat].discard(tile, tsumogiri);
                self.on_offer = Some((seat, tile.kind()));
            }
            Event::Meld { seat, meld } => {
                if let Some(from) = meld.from() {
                    let called = self.seats[from].river.last_mut().unwrap();
                    called.3 = true;
                    let called = called.0;
                    self.seats[seat].melded.push(called);
                    self.end_ippatsu();
                }
                self.kan_pending = meld.is_kan();
                self.seats[seat].expose(meld.consumed());
            }
            Event::AddedKan { seat, tile, .. } => {
                self.seats[seat].expose(&[tile]);
                (self.on_offer, self.kan_pending) = (Some((seat, tile.kind())), true);
            }
            Event::North(seat) => {
                let account = &mut self.seats[seat];
                take(&mut account.hand, Kind::NORTH.into());
                (account.norths, account.waits) = (account.norths + 1, waits(&account.hand));
                (self.on_offer, self.kan_pending) = (Some((seat, Kind::NORTH)), true);
            }
            Event::Indicator(tile) => self.indicators.push(take(&mut self.wall, tile)),
            Event::Riichi(seat) => self.seats[seat].declaring = true,
            Event::RiichiAccepted(seat) => {
                (self.seats[seat].riichi, self.seats[seat].ippatsu) = (true, true);
                self.scores[seat].0 -= 1000;
                self.sticks += 1;
            }
            Event::Win(ref win) => {
                self.pay(win.deltas.unwrap());
                self.sticks = 0;
            }
            Event::DrawnHand(ref drawn) => self.pay(drawn.deltas.unwrap()),
            Event::EndHand => {}
            Event::EndGame(_) => {
                let leader = self.seats_in_play().min_by_key(|&seat| -self.scores[seat]).unwrap();
                self.scores[leader].0 += 1000 * i32::from(std::mem::take(&mut self.sticks));
            }
        }
    }

    fn seats_in_play(&self) -> impl Iterator<Item = Seat> + use<> {
        self.rules.players.seats()
    }

    /// Of two figures, that for this game.
    fn pick<T>(&self, of_four: T, of_three: T) -> T {
        if self.rules.players.count() == 4 { of_four } else { of_three }
    }

    fn pay(&mut self, deltas: BySeat<Points>) {
        deltas.iter().for_each(|(seat, delta)| self.scores[seat].0 += delta.0);
    }

    fn end_ippatsu(&mut self) {
        self.seats.0.iter_mut().for_each(|seat| seat.ippatsu = false);
    }

    fn assert_conserved(&self) {
        let held = |seat: &SeatAccount| {
            usize::from(seat.norths)
                + seat.hand.len()
                + seat.melded.len()
                + seat.river.iter().filter(|it| !it.3).count()
        };
        let tiles =
            self.wall.len() + self.indicators.len() + self.seats.0.iter().map(held).sum::<usize>();
        assert_eq!(tiles, self.pick(136, 108));
        let points: Points = self.scores.0.into_iter().sum();
        assert_eq!(points.0 + 1000 * i32::from(self.sticks), self.pick(100_000, 105_000));
    }

    fn assert_matches(&self, board: &Board) {
        let me = &self.seats[board.seat()];
        assert_eq!(board.hand().tiles().collect::<Vec<_>>(), sorted(me.hand.iter()));
        assert_eq!(
            (board.indicators(), board.draws_left()),
            (&self.indicators[..], self.pick(70, 55) - self.draws)
        );
        assert_eq!(
            (board.situation().scores, board.situation().sticks),
            (self.scores, self.sticks)
        );

        let others = board.seat().others().into_iter().flat_map(|seat| &self.seats[seat].hand);
        let unseen = counts(self.wall.iter().chain(others));
        assert_eq!(board.unseen_counts().0, unseen);

        assert_eq!(board.waits(), me.waits);
        let in_river = me.river.iter().any(|it| me.waits.contains(it.0.kind()));
        assert_eq!(board.is_furiten(), in_river || me.missed_win);

        for (seat, account) in self.seats.iter() {
            let player = board.player(seat);
            let river =
                player.river().iter().map(|it| (it.tile, it.tsumogiri, it.riichi, it.called));
            assert!(river.eq(account.river.iter().copied()));
            let melded = player.melds().iter().flat_map(|meld| meld.tiles());
            assert_eq!(sorted(melded), sorted(account.melded.iter()));
            assert_eq!((player.has_ippatsu(), player.norths()), (account.ippatsu, account.norths));
        }
    }
}

impl SeatAccount {
    fn discard(&mut self, tile: Tile, tsumogiri: bool) {
        let riichi = std::mem::take(&mut self.declaring);
        self.river.push((take(&mut self.hand, tile), tsumogiri, riichi, false));
        (self.waits, self.ippatsu) = (waits(&self.hand), false);
        self.missed_win &= self.riichi;
    }

    fn expose(&mut self, tiles: &[Tile]) {
        self.melded.extend(tiles.iter().map(|&tile| take(&mut self.hand, tile)));
        if self.hand.len() % 3 == 1 {
            self.waits = waits(&self.hand);
        }
    }
}

fn sorted<'a>(tiles: impl Iterator<Item = &'a Tile>) -> Vec<Tile> {
    let mut tiles: Vec<_> = tiles.copied().collect();
    tiles.sort();
    tiles
}

fn counts<'a>(tiles: impl Iterator<Item = &'a Tile>) -> [u8; 34] {
    let mut counts = [0; 34];
    tiles.for_each(|tile| counts[tile.kind().index()] += 1);
    counts
}

fn waits(hand: &[Tile]) -> KindSet {
    let held = counts(hand.iter());
    let completes = |kind: &Kind| {
        let mut all = held;
        all[kind.index()] += 1;
        let orphans = || KindSet::ORPHANS.map(|kind| all[kind.index()]);
        let seven_pairs = all.iter().filter(|&&count| count == 2).count() == 7;
        let thirteen = orphans().all(|count| count > 0) && orphans().sum::<u8>() == 14;
        all[kind.index()] <= 4 && (seven_pairs || thirteen || is_sets(all, true))
    };
    Kind::all().filter(completes).collect()
}

fn is_sets(counts: [u8; 34], needs_pair: bool) -> bool {
    let Some(first) = counts.iter().position(|&count| count > 0) else { return !needs_pair };
    let rest_after = |steps: &[usize], needs_pair| {
        let mut rest = counts;
        let taken = steps.iter().try_for_each(|step| {
            rest[first + step].checked_sub(1).map(|left| rest[first + step] = left)
        });
        taken.is_some() && is_sets(rest, needs_pair)
    };
    needs_pair && rest_after(&[0, 0], false)
        || rest_after(&[0, 0, 0], needs_pair)
        || first < 27 && first % 9 < 7 && rest_after(&[0, 1, 2], needs_pair)
}

#[test]
fn masked_boards_agree_with_a_plain_account_that_conserves_tiles_and_points() {
    let mut furiten = 0;
    for game in (0..80).map(LivelyGame::new).chain((0..40).map(LivelyGame::of_three)) {
        let mut boards = BySeat::from_fn(|seat| Board::new(seat, game.rules));
        let mut account = Account { rules: game.rules, ..Account::default() };
        game.play(|event, table| {
            account.follow(event);
            account.assert_conserved();
            for seat in account.seats_in_play() {
                boards[seat].apply(&event.seen_by(seat)).unwrap();
                // The table's own boards are shown every tile, and must keep none of them.
                assert_eq!(&boards[seat], table.board(seat));
                furiten += u32::from(boards[seat].is_furiten());
                account.assert_matches(&boards[seat]);
            }
        });
    }
    assert!(furiten > 1000, "{furiten}");
}
