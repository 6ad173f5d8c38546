//! What makes one hand quicker than another.

use super::compare::{Context, Moves};
use super::{Block, Pair, Reason, Role, Shape, Wait};
use crate::analysis::Candidate;
use crate::game::ready_discards;
use crate::search::GOOD_WAIT;
use crate::shanten::{Form, shanten_among, upgrades, waits};
use crate::tiles::{Hand, Kind, Players};

/// With this few draws left, being ready is mostly for the draw payment.
const LAST_DRAWS: u8 = 3;
/// The least gap in upgrades that is worth a mention, and the farthest hand for which it is.
const NOTABLE_UPGRADES: f32 = 3.0;
const NEAR: i8 = 2;
/// The fewest unseen copies of a lone tile that make it worth waiting on.
const LIVE_SINGLE: u8 = 2;
/// The centrality from which every hand has a use for a tile.
const MIDDLE: u8 = 3;

impl Context<'_> {
    pub(super) fn speed(&self, moves: Moves<'_>) -> Vec<Reason> {
        let figures = moves.both(|it| Some((it.after?.0, it.shanten?, it.useful_count?)));
        let Some(figures) = figures else { return Vec::new() };
        let (hands, shanten, useful) =
            (figures.map(|it| it.0), figures.map(|it| it.1), figures.map(|it| it.2));
        // A ready hand may call for a better wait.
        let is_no_wider = shanten.this > 0 || useful.this >= useful.that;
        let players = self.root.players();
        let is_vain = moves.that.is_call()
            && !moves.this.is_call()
            && shanten.this == shanten.that
            && !could_advance(moves.that, players)
            && is_no_wider;
        let reasons = match (shanten.this, shanten.that) {
            _ if hands.this == hands.that => Vec::new(),
            (0, _) => self.ready(moves, hands),
            (this, that) if this < that => {
                vec![Some(Reason::Shanten { this, that, breaks: broken(moves, hands, players) })]
            }
            (this, that) if this > that => {
                vec![
                    (useful.lead() > 0.0
                        && moves.this.win > moves.that.win
                        && !moves.this.is_given_up()
                        && (moves.this.is_call() || !moves.that.is_call()))
                    .then_some(Reason::StepBack(useful)),
                ]
            }
            _ => self.level(moves, hands, useful, shanten.this),
        };
        let vain = is_vain.then_some(Reason::NoProgress { shanten: shanten.this });
        vain.into_iter().chain(reasons.into_iter().flatten()).collect()
    }

    fn ready(&self, moves: Moves<'_>, hands: Pair<Hand>) -> Vec<Option<Reason>> {
        let (Some(this), that) = (Wait::of(moves.this), Wait::of(moves.that)) else {
            return Vec::new();
        };
        // A narrower wait can still be the likelier one to come out.
        let is_better = |that: Wait| {
            this.kinds != that.kinds && (this.live > that.live || moves.this.win > moves.that.win)
        };
        let draws = self.root.draws;
        vec![
            (moves.that.furiten && !moves.this.furiten).then_some(Reason::Furiten),
            that.is_none_or(is_better).then_some(Reason::Waits { this, that }),
            (that.is_none() && draws <= LAST_DRAWS && self.board.is_some())
                .then_some(Reason::ReadyForDraw { draws }),
            that.and_then(|_| self.upgrades(moves, hands)),
        ]
    }

    /// Two hands that are equally far from ready.
    fn level(
        &self,
        moves: Moves<'_>,
        hands: Pair<Hand>,
        useful: Pair<u8>,
        shanten: i8,
    ) -> Vec<Option<Reason>> {
        let live = |kind: &Kind| self.root.unseen[*kind] > 0;
        let more = (moves.this.useful - moves.that.useful).filter(live).collect();
        let keeps = kept(moves, hands).find(|block| block.takes().intersects(more));
        let wider = Reason::UsefulTiles { this: useful.this, that: useful.that, more, keeps };
        let good = (shanten == 1).then(|| hands.map(|hand| self.good_draws(hand)));
        vec![
            self.spare(moves),
            (useful.lead() > 0.0).then_some(wider),
            good.filter(|good| good.lead() > 0.0).map(Reason::GoodDraws),
            self.upgrades(moves, hands).filter(|_| shanten <= NEAR),
            self.seven_pairs_wait(moves, hands, shanten),
        ]
    }

    fn seven_pairs_wait(&self, moves: Moves<'_>, hands: Pair<Hand>, shanten: i8) -> Option<Reason> {
        let Pair { this: thrown, that: kept } = moves.both(|it| Some(it.discard?.kind()))?;
        let (unseen, players) = (self.root.unseen[kept], self.root.players());
        (hands.this.len() == 13
            && self.root.distance(hands.this).shanten_of(Form::SevenPairs) == shanten
            && (hands.this.count(kept), hands.this.count(thrown)) == (1, 0)
            && players.centrality(kept) < players.centrality(thrown).min(MIDDLE)
            && unseen >= LIVE_SINGLE)
            .then(|| Reason::SevenPairsWait { tile: kept.into(), unseen })
    }

    fn spare(&self, moves: Moves<'_>) -> Option<Reason> {
        let roles = moves.both(|it| {
            let tile = it.discard.filter(|_| moves.this.is_call() == moves.that.is_call())?;
            Some(Role::of(tile.kind(), it.after?.0.with(tile), self.root))
        })?;
        // Players differ over a yakuhai and a terminal, so either may be the one to go.
        let is_a_choice = matches!(roles, Pair { this: Role::Yakuhai(_), that: Role::Terminal });
        (roles.this.worth() < roles.that.worth() || is_a_choice).then_some(Reason::Spare(roles))
    }

    pub(super) fn upgrade_count(&self, hand: Hand) -> u8 {
        self.root.unseen.total(upgrades(hand, &self.root.unseen, self.root.players()))
    }

    fn upgrades(&self, moves: Moves<'_>, hands: Pair<Hand>) -> Option<Reason> {
        // A narrow hand has many upgrades only because it has far to go.
        let is_fair = !moves.this.is_riichi()
            && !moves.that.is_riichi()
            && moves.this.useful_count >= moves.that.useful_count;
        let counts = is_fair.then(|| hands.map(|hand| self.upgrade_count(hand)))?;
        (counts.lead() >= NOTABLE_UPGRADES).then_some(Reason::Upgrades(counts))
    }

    /// The unseen tiles that bring a 1-shanten `hand` to a good wait.
    fn good_draws(&self, hand: Hand) -> u8 {
        let unseen = &self.root.unseen;
        let ends_well = |&kind: &Kind| {
            let drawn = hand.with(kind.into());
            let mut waits =
                ready_discards(drawn).map(|thrown| waits(drawn.without(drawn.plainest(thrown))));
            waits.any(|waits| unseen.total(waits) - u8::from(waits.contains(kind)) >= GOOD_WAIT)
        };
        unseen.total(
            self.root
                .distance(hand)
                .useful()
                .filter(|&kind| unseen[kind] > 0)
                .filter(ends_well)
                .collect(),
        )
    }
}

/// Whether another discard would leave the hand nearer than this move's does.
fn could_advance(of: &Candidate, players: Players) -> bool {
    let shanten = |hand| shanten_among(hand, players);
    of.after
        .zip(of.discard)
        .is_some_and(|((hand, _), tile)| shanten(hand.with(tile)) < shanten(hand))
}

/// The blocks of this hand that the other move's tile takes apart.
fn kept(moves: Moves<'_>, hands: Pair<Hand>) -> impl Iterator<Item = Block> {
    let blocks = moves.that.let_go().into_iter().flat_map(|tile| Block::around(tile.kind()));
    let is_alike = hands.this.len() == hands.that.len();
    blocks.filter(move |block| is_alike && block.times_in(hands.this) > block.times_in(hands.that))
}

fn broken(moves: Moves<'_>, hands: Pair<Hand>, players: Players) -> Option<Block> {
    let mut blocks: Vec<_> =
        kept(moves, hands).filter(|block| block.counts_in(hands.this, players)).collect();
    blocks.sort_by_key(|block| block.shape == Shape::Edge);
    blocks.first().copied()
}
