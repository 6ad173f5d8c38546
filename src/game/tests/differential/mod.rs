//! Our dealer against `riichienv-core`, on the same walls with the same moves.
//!
//! Every decision must go to the same seats with the same actions on offer, and every hand must
//! end the same way and lead to the same next one. `docs/rules.md` explains the exceptions.

mod peer;
mod tally;

use std::fmt::Debug;

use self::peer::{Answers, Peer, Verdict, yaku_of};
use self::tally::Tally;
use super::lively::LivelyGame;
use crate::game::{Board, DrawReason, Event, Phase, Step, Table, Win};
use crate::scoring::Yaku;
use crate::tiles::{MeldKind, Seat};

/// A disagreement that nothing explains.
type Compared = Result<(), String>;

fn same<T: PartialEq + Debug>(what: &str, ours: T, theirs: T) -> Compared {
    if ours == theirs { Ok(()) } else { Err(format!("{what}: {ours:?}, the peer {theirs:?}")) }
}

struct Comparison<'a> {
    game: LivelyGame,
    table: Table,
    peer: Peer,
    tally: &'a mut Tally,
    /// An explained difference has changed the scores, so the next deal is not compared.
    parted: bool,
}

impl Comparison<'_> {
    fn run(mut self) -> Compared {
        let mut events = self.advance();
        loop {
            if events.iter().any(|event| matches!(event, Event::StartHand(_))) {
                let situation = *self.public().situation();
                if !std::mem::take(&mut self.parted) {
                    same("the game is over", false, self.peer.is_over())?;
                    same("the next hand", situation, self.peer.situation())?;
                }
                self.peer.deal(&situation, &self.game.walls()(&situation));
                self.game.change_habits();
            } else if let Some(&Event::EndGame(Some(scores))) = events.last() {
                let theirs = self.peer.is_over().then(|| self.peer.situation().scores);
                return if self.parted { Ok(()) } else { same("the end", Some(scores), theirs) };
            }
            let answers = self.decide()?;
            self.tally.add("decisions", answers.len() as u64);
            let early_indicator = self.peer.indicators().len() > self.public().indicators().len();
            events = self.advance();
            if events.contains(&Event::EndHand) {
                self.compare_ending(&events, &self.peer.verdict(&answers), early_indicator)?;
            }
            self.peer.step(&answers);
        }
    }

    fn public(&self) -> &Board {
        self.table.board(Seat::ALL[0])
    }

    /// Our events up to the next decision.
    fn advance(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Step::Event(event) = self.table.step() {
            self.tally.count(&event, self.table.board(Seat::ALL[0]));
            events.push(event);
        }
        events
    }

    /// Compares what is on offer, and gives our table each seat's choice.
    fn decide(&mut self) -> Result<Answers, String> {
        self.compare_table()?;
        let mut answers = Answers::new();
        for seat in Seat::ALL {
            let asked = self.table.is_waiting_for(seat);
            same("is asked", (seat, asked), (seat, self.peer.waits_for(seat)))?;
            if !asked {
                continue;
            }
            let board = self.table.board(seat);
            same("the hand", board.hand(), self.peer.hand(seat))?;
            let (ours, theirs) = (board.actions(), self.peer.offers(board));
            let offered = |action| theirs.iter().find(|offer| offer.0 == action);
            let agree = ours.iter().all(|&action| offered(action).is_some())
                && theirs.iter().all(|offer| ours.contains(&offer.0));
            if !agree {
                return Err(format!("{} may {ours:?}, the peer {theirs:?}", board.hand()));
            }
            let action = self.game.choose(board);
            answers.extend(offered(action).map(|offer| (seat.index() as u8, offer.1.clone())));
            self.table.act(seat, action).map_err(|error| error.to_string())?;
        }
        Ok(answers)
    }

    fn compare_table(&mut self) -> Compared {
        let (board, mut theirs) = (self.table.board(Seat::ALL[0]), self.peer.indicators());
        let can_be_robbed = match board.phase() {
            Phase::Kan { meld, .. } => meld.kind() == MeldKind::AddedKan,
            phase => matches!(phase, Phase::North { .. }),
        };
        if can_be_robbed && theirs.len() == board.indicators().len() + 1 {
            self.tally.add("difference: an indicator before a kan or a north can be won on", 1);
            theirs.pop();
        }
        same("the indicators", board.indicators(), &theirs)?;
        same("the draws left", board.draws_left(), self.peer.draws_left())?;
        same("the situation", *board.situation(), self.peer.situation())
    }

    fn compare_ending(&mut self, events: &[Event], theirs: &Verdict, early: bool) -> Compared {
        let (mut scores, mut draw, mut winners) = (None, None, 0);
        for event in events {
            match event {
                Event::Win(win) => {
                    self.compare_win(win, theirs, early)?;
                    (scores, winners) = (win.scores, winners + 1);
                }
                Event::DrawnHand(drawn) => (scores, draw) = (drawn.scores, drawn.reason),
                _ => {}
            }
        }
        same("winners", winners, theirs.wins.0.iter().flatten().count())?;
        if (draw, theirs.draw) == (Some(DrawReason::FourRiichi), Some(DrawReason::FourKans)) {
            self.tally.add("difference: four riichi and four kans at once", 1);
        } else {
            same("the draw", draw, theirs.draw)?;
        }
        if self.parted { Ok(()) } else { same("the scores", scores, Some(theirs.scores)) }
    }

    fn compare_win(&mut self, win: &Win, verdict: &Verdict, early_indicator: bool) -> Compared {
        let theirs = verdict.wins[win.seat].as_ref().ok_or("the peer has no such win")?;
        let score = win.score.ok_or("our win has no score")?;
        let context = |error| format!("{error} for {win:?}");
        let yaku: Vec<_> = score.yaku().map(|(yaku, _)| yaku).collect();
        let plain_wait = |yaku: &Yaku| matches!(yaku, Yaku::Suuankou | Yaku::Chuuren);
        if yaku.contains(&Yaku::Tenhou) && yaku_of(theirs).iter().any(plain_wait) {
            self.tally.add("difference: the wait of a blessing of heaven", 1);
            self.parted = self.game.rules.double_yakuman;
            return same("the yakuman", yaku.len(), yaku_of(theirs).len()).map_err(context);
        }
        if score.yakuman() == 1 && theirs.han >= 13 && !yaku_of(theirs).into_iter().any(is_yakuman)
        {
            // The payments are the same, and are still compared.
            self.tally.add("difference: a yakuman that also counts 13 han", 1);
            return Ok(());
        }
        same("the yaku", yaku, yaku_of(theirs)).map_err(context)?;
        same("who is liable", win.liable.map(Seat::index), theirs.pao_payer.map(usize::from))?;
        if early_indicator && theirs.han > score.han().into() {
            self.tally.add("difference: that indicator adds dora to the robber's hand", 1);
            self.parted = true;
            return Ok(());
        }
        same("the han", score.han().into(), theirs.han).map_err(context)?;
        if score.yakuman() == 0 {
            same("the fu", score.fu().into(), theirs.fu).map_err(context)?;
        }
        Ok(())
    }
}

/// Compares the games with these seeds, and fails on any unexplained difference.
fn compare(game: fn(u64) -> LivelyGame, seeds: impl IntoIterator<Item = u64>) -> Tally {
    let (mut tally, mut faults) = (Tally::default(), Vec::new());
    for seed in seeds {
        if seed % 10_000 == 0 {
            eprintln!("from seed {seed}");
        }
        let game = game(seed);
        let (table, peer) = (game.table(), Peer::new(game.rules));
        let comparison = Comparison { game, table, peer, tally: &mut tally, parted: false };
        if let Err(fault) = comparison.run() {
            eprintln!("seed {seed}: {fault}");
            faults.push(seed);
        }
    }
    eprintln!("{tally:#?}");
    assert!(faults.is_empty(), "the games with seeds {faults:?} differ");
    tally
}

/// The first games, and each later one in which something new happens.
fn varied_seeds(game: fn(u64) -> LivelyGame, first: u64) -> Vec<u64> {
    let (mut seen, mut seeds) = (Tally::default(), Vec::new());
    for seed in 0..5000 {
        let missing = seen.missing(is_yakuman).len();
        if missing == 0 && seed >= first {
            break;
        }
        game(seed).play(|event, table| seen.count(event, table.board(Seat::ALL[0])));
        if seed < first || seen.missing(is_yakuman).len() < missing {
            seeds.push(seed);
        }
    }
    seeds
}

fn is_yakuman(yaku: Yaku) -> bool {
    yaku as u8 >= Yaku::Tenhou as u8
}

#[test]
fn a_few_games_agree_with_riichienv() {
    assert_eq!(
        compare(LivelyGame::new, varied_seeds(LivelyGame::new, 200)).missing(is_yakuman),
        [""; 0]
    );
}

#[test]
fn a_true_yakuman_is_named_before_a_counted_one() {
    assert!(
        format!("{:?}", compare(LivelyGame::new, [29_109]))
            .contains("a yakuman that also counts 13 han")
    );
}

#[test]
#[ignore = "takes about 20 minutes with --release"]
fn a_hundred_thousand_games_agree_with_riichienv() {
    assert_eq!(compare(LivelyGame::new, 0..100_000).missing(|_| false), [""; 0]);
}

/// What a game of three cannot have.
fn lacking_among_three(tally: &Tally, excused: impl Fn(Yaku) -> bool) -> Vec<String> {
    let never = ["chi", "four winds", "four riichi", "triple ron", "triple ron paid", "sanshoku"];
    let mut missing = tally.missing(excused);
    let found = missing.extract_if(.., |what| never.contains(&what.as_str())).count();
    assert_eq!(found, never.len(), "{tally:?}");
    missing
}

#[test]
fn games_of_three_agree_with_riichienv() {
    let tally = compare(LivelyGame::of_three, varied_seeds(LivelyGame::of_three, 400));
    assert_eq!(lacking_among_three(&tally, is_yakuman), [""; 0]);
    assert!(tally.count_of("win on a north") > 0 && tally.count_of("win with norths") > 100);
}

#[test]
#[ignore = "takes minutes with --release"]
fn twenty_thousand_games_of_three_agree_with_riichienv() {
    assert_eq!(lacking_among_three(&compare(LivelyGame::of_three, 0..20_000), |_| false), [""; 0]);
}
