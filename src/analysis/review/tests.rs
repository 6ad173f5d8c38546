use super::*;
use crate::analysis::{Cost, Reason};
use crate::game::{Action, Board, Event, Length, Rules, Step, Table};
use crate::locale::Language;
use crate::policy::{Candidate, Decision, PlayerSpec, Policy};
use crate::tiles::{BySeat, MeldKind, Seat};

const RULES: Rules = Rules::TENHOU;

/// An answer that the table was given, and how many events came before it.
type Answer = (usize, Seat, Action);

/// An east game by players who make every kind of call.
fn play(rules: Rules, seed: u64) -> (Vec<Event>, Vec<Answer>) {
    let spec = if seed.is_multiple_of(2) { "greedy:noise=0.05" } else { "greedy:noise=0.4" };
    let mut player = spec.parse::<PlayerSpec>().unwrap().build();
    let mut table = Table::new(rules.with_length(Length::East), seed);
    let (mut events, mut answers) = (Vec::new(), Vec::new());
    loop {
        match table.step() {
            Step::Event(event) => events.push(event),
            Step::Ask(seat) => {
                let action = player.choose(table.board(seat));
                answers.push((events.len(), seat, action));
                table.act(seat, action).unwrap();
            }
            Step::Over(_) => return (events, answers),
        }
    }
}

pub(crate) fn noisy_game(seed: u64) -> Vec<Event> {
    noisy_game_under(RULES, seed)
}

pub(crate) fn noisy_game_under(rules: Rules, seed: u64) -> Vec<Event> {
    play(rules, seed).0
}

fn timelines(events: &[Event]) -> impl Iterator<Item = Timeline> {
    let players = Timeline::of(&events[..1], RULES, Seat::default()).players;
    players.seats().map(|seat| Timeline::of(events, RULES, seat))
}

#[test]
fn the_moments_are_the_tables_questions_and_the_moves_its_answers() {
    follow_games(RULES, "chi");
    follow_games(Rules::TENHOU_SANMA, "set north aside");
}

/// Only games under these `rules` have the `own` kind of move.
fn follow_games(rules: Rules, own: &str) {
    let mut kinds = std::collections::BTreeSet::new();
    for (events, answers) in (0..40).map(|seed| play(rules, seed)) {
        for timeline in timelines(&events) {
            let mut ours = answers.iter().filter(|answer| answer.1 == timeline.seat);
            for moment in timeline.moments() {
                let &(after, _, action) = ours.next().unwrap();
                assert_eq!(moment.event + 1, after);
                let Some(played) = &moment.played else {
                    let next =
                        events[after..].iter().find(|it| !matches!(it, Event::RiichiAccepted(_)));
                    assert!(matches!(next, Some(Event::Meld { .. } | Event::Win(_))));
                    kinds.insert("overridden".to_owned());
                    continue;
                };
                assert_eq!(played.action, action, "{}", moment.address);
                if let Some(tile) = played.then_discard {
                    assert_eq!(ours.next().unwrap().2.discarded(), Some(tile));
                }
                kinds.insert(match action {
                    Action::Meld(meld) => meld.kind().to_string(),
                    Action::Discard { .. } => "discard".into(),
                    other => other.to_string(),
                });
            }
            assert_eq!(ours.next(), None);
        }
    }
    for kind in "discard,riichi,pon,open kan,added kan,closed kan,win,pass,overridden"
        .split(',')
        .chain([own])
    {
        assert!(kinds.contains(kind), "no {kind} was played");
    }
}

#[test]
fn a_discard_after_an_open_kan_is_judged_without_its_indicator() {
    let mut kans = 0;
    for events in (1..120).step_by(2).map(noisy_game) {
        for moment in timelines(&events).flat_map(|it| it.hands).flat_map(|it| it.moments) {
            if let [Event::Draw { .. }, Event::Indicator(_), Event::Discard { tile, .. }, ..] =
                events[moment.event..]
            {
                let board = &moment.scene.board;
                let melds = Seat::ALL.iter().flat_map(|&seat| board.player(seat).melds());
                let made = melds.filter(|meld| meld.kind() >= MeldKind::OpenKan).count();
                assert_eq!(board.indicators().len(), made);
                assert_eq!(moment.played.as_ref().unwrap().discard, Some(tile));
                kans += 1;
            }
        }
    }
    assert!(kans > 5);
}

#[test]
fn hiding_the_other_hands_changes_no_board() {
    let events = noisy_game(2);
    for open in timelines(&events) {
        let masked: Vec<_> = events.iter().map(|event| event.seen_by(open.seat)).collect();
        let masked = Timeline::of(&masked, RULES, open.seat);
        assert_eq!((masked.fault, masked.moments().count()), (None, open.moments().count()));
        for (open, masked) in open.moments().zip(masked.moments()) {
            assert_eq!((&open.scene.board, &open.played), (&masked.scene.board, &masked.played));
            assert_eq!(open.scene.hands.0.iter().flatten().count(), 4);
            assert_eq!(masked.scene.hands.0.iter().flatten().count(), 1);
        }
    }
}

#[test]
fn a_scene_of_three_has_three_players_and_their_norths() {
    let events = noisy_game_under(Rules::TENHOU_SANMA, 0);
    let (timeline, mut seen) = (timelines(&events).next().unwrap(), 0);
    for hand in &timeline.hands {
        let scene = serde_json::to_value(&hand.last).unwrap();
        let shown = scene["players"].as_array().unwrap().iter().map(|it| it["norths"].clone());
        let norths = [0, 1, 2].map(|seat| {
            let aside = Event::North(Seat::ALL[seat]);
            events[hand.events.clone()].iter().filter(|it| **it == aside).count()
        });
        assert_eq!(Vec::from_iter(shown), norths);
        seen += norths.iter().sum::<usize>();
    }
    assert!(seen > 3 && timeline.fault.is_none());
}

#[test]
fn every_moment_has_its_own_address() {
    for timeline in timelines(&noisy_game(3)) {
        let mut seen = std::collections::HashSet::new();
        for moment in timeline.moments() {
            let text = moment.address.to_string();
            assert_eq!(Address::parse(&text), Ok(moment.address));
            let discards = moment.played.as_ref().is_some_and(|played| played.discard.is_some());
            assert!(!discards || moment.address.letter.is_none(), "{text}");
            assert!(seen.insert(text));
        }
    }
}

#[test]
fn a_player_agrees_with_its_own_game() {
    let spec: PlayerSpec = "greedy".parse().unwrap();
    let mut events = Vec::new();
    let mut players = BySeat::from_fn(|_| spec.build());
    crate::policy::play_out(&mut Table::new(RULES, 4), &mut players, |event, _| {
        events.push(event.clone());
    })
    .unwrap();
    let timeline = Timeline::of(&events, RULES, Seat::ALL[1]);
    let summary = Review::of(timeline, &BySeat::default(), &spec).summary;
    assert!(summary.decisions > 50);
    assert_eq!((summary.agreement, summary.cost), (Some(1.0), None));
}

#[test]
fn a_log_can_stop_after_any_event() {
    let (events, spec) = (noisy_game(1), "greedy".parse().unwrap());
    let names = BySeat::default();
    for end in 2..200 {
        let timeline = Timeline::of(&events[..end], RULES, Seat::ALL[0]);
        assert_eq!(timeline.fault, None);
        if let Some(last) = timeline.moments().last().filter(|last| last.event + 1 == end) {
            assert_eq!(last.played, None);
        }
        let moments = timeline.moments().count();
        assert_eq!(Review::of(timeline, &names, &spec).verdicts.len(), moments);
    }
}

#[test]
fn an_impossible_event_costs_only_the_rest_of_its_hand() {
    let mut events = noisy_game(1);
    let whole = Timeline::of(&events, RULES, Seat::ALL[0]);
    events.insert(3, events[2].clone());
    let broken = Timeline::of(&events, RULES, Seat::ALL[0]);
    assert_eq!(broken.fault.map(|fault| fault.0), Some(3));
    assert_eq!(
        (broken.hands[0].moments.len(), broken.hands[0].outcome().as_str()),
        (1, "cut short")
    );
    assert_eq!((broken.hands.len(), broken.scores), (whole.hands.len(), whole.scores));
}

/// Ranks the played move second, by these leads.
struct Lead {
    played: Action,
    placement: Option<f32>,
    points: f32,
    margin: Option<f32>,
}

impl Policy for Lead {
    fn decide(&mut self, _: &Board) -> Decision {
        let worth = |action, share: f32| Candidate {
            placement: self.placement.map(|lead| lead * share),
            margin: self.margin,
            points: Some(self.points * share),
            ..Candidate::new(action)
        };
        Decision::new(vec![worth(Action::Riichi, 1.0), worth(self.played, 0.0)]).unwrap()
    }
}

#[test]
fn the_grade_follows_the_measure_that_the_policy_ranks_by() {
    let timeline = Timeline::of(&noisy_game(2), RULES, Seat::ALL[0]);
    let moment = &timeline.hands[0].moments[0];
    for (placement, points, margin, grade) in [
        (None, 49.0, None, Grade::Close),
        (None, 51.0, None, Grade::Slip),
        (None, 250.0, None, Grade::Mistake),
        (None, 1000.0, None, Grade::Blunder),
        (Some(0.1), 3000.0, None, Grade::Close),
        (Some(4.0), -500.0, None, Grade::Blunder),
        (Some(4.0), 900.0, Some(3.9), Grade::Blunder),
        (Some(4.0), 900.0, Some(4.1), Grade::Judgement),
        (Some(0.1), 20.0, Some(4.1), Grade::Close),
    ] {
        let played = moment.played.as_ref().unwrap().action;
        let verdict = Verdict::of(moment, &mut Lead { played, placement, points, margin }, None);
        assert_eq!(verdict.grade, grade, "{placement:?}, {points}");
    }
}

/// Each seat's review, by `fast`, of a game among four of this `player`.
fn reviews_of(player: &str, seed: u64) -> Vec<Review> {
    let (spec, mut events) = (player.parse::<PlayerSpec>().unwrap(), Vec::new());
    let mut players = BySeat::from_fn(|_| spec.build());
    crate::policy::play_out(&mut Table::new(RULES, seed), &mut players, |event, _| {
        events.push(event.clone());
    })
    .unwrap();
    timelines(&events)
        .map(|it| Review::of(it, &BySeat::default(), &"fast".parse().unwrap()))
        .collect()
}

#[test]
fn one_choice_of_dama_is_charged_once() {
    let mut repeats = 0;
    for review in reviews_of("fast:riichi=never", 1) {
        for (_, verdicts) in review.hands() {
            let charged =
                verdicts.iter().filter(|it| it.best().is_riichi() && it.charge().is_some());
            let waits = Vec::from_iter(
                charged.filter_map(|it| it.played().filter(|it| it.dama)).map(|it| it.useful),
            );
            assert!(waits.is_sorted_by(|a, b| a != b), "{waits:?}");
            repeats += verdicts.iter().filter(|it| it.grade == Grade::Repeated).count();
        }
    }
    assert!(repeats > 5);
}

#[test]
fn a_repeated_choice_names_its_costliest_turn_and_only_slips_or_worse_add_up() {
    let mut repeats = 0;
    for Review { verdicts, summary, .. } in reviews_of("greedy", 2) {
        for verdict in verdicts.iter().filter(|it| it.grade == Grade::Repeated) {
            let gains = &verdict.comparison.as_ref().unwrap().gains;
            let [Reason::Repeated { at }] = gains[..] else { panic!("{gains:?}") };
            let worst = verdicts.iter().find(|it| it.at == at).unwrap();
            let own = Cost::of(verdict.played().unwrap(), verdict.best()).unwrap();
            assert!(at.hand == verdict.at.hand && verdict.cost.is_none());
            assert!(!own.is_sure() || worst.charge().unwrap().placement >= own.placement);
            repeats += 1;
        }
        let mistakes = verdicts.iter().filter(|it| it.grade.is_mistake());
        let by_move: f32 = mistakes.map(|it| it.cost.unwrap().amount()).sum();
        let by_hand: f32 = summary.hands.iter().map(|it| it.cost.unwrap().amount()).sum();
        assert!(
            [by_move, by_hand].iter().all(|it| (it - summary.cost.unwrap().amount()).abs() < 1e-3)
        );
        assert_eq!(summary.hands.iter().map(|it| it.decisions).sum::<usize>(), summary.decisions);
    }
    assert!(repeats > 5);
}

#[test]
fn play_outs_bear_out_the_mistakes_of_a_random_player_on_the_whole() {
    let timeline = Timeline::of(&noisy_game(1), RULES, Seat::ALL[0]);
    let mut review = Review::of(timeline, &BySeat::default(), &Default::default());
    review.simulate(400);
    let opinions = Vec::from_iter(review.verdicts.iter().filter_map(Verdict::second_opinion));
    let realised: f64 = opinions.iter().map(|it| it.cost).sum();
    let claimed = f64::from(review.summary.cost.unwrap().amount());
    assert!((0.5..1.5).contains(&(realised / claimed)), "{realised} of {claimed}");
    let held = |it: &&Verdict| it.second_opinion().is_some_and(|it| it.verdict == Finding::Held);
    let words = Language::English.second_opinion(review.verdicts.iter().find(held).unwrap());
    assert!(words.unwrap().starts_with("The verdict held: in 400 play-outs"));
}

#[test]
fn any_moment_of_a_game_can_be_played_on_from() {
    for timeline in [1, 3].into_iter().flat_map(|seed| Vec::from_iter(timelines(&noisy_game(seed))))
    {
        let mut review = Review::of(timeline, &BySeat::default(), &"fast".parse().unwrap());
        review.simulate(2);
        for verdict in &review.verdicts {
            assert_eq!(
                verdict.second_opinion().is_some(),
                verdict.grade.is_mistake(),
                "{}",
                verdict.command()
            );
        }
    }
}

/// A review shares its moments out among threads, so a verdict may not depend on those before it.
#[test]
fn a_player_decides_alike_whatever_it_has_decided_before() {
    let (spec, mut open) = (crate::policy::PlayerSpec::default(), 0);
    for timeline in timelines(&noisy_game(0)) {
        let mut used = spec.build();
        for moment in timeline.moments() {
            let board = &moment.scene.board;
            let [used, fresh] = [used.decide(board), spec.build().decide(board)];
            assert_eq!(used.candidates(), fresh.candidates(), "{}", moment.address);
            open += usize::from(board.me().is_open());
        }
    }
    assert!(open > 10, "{open}");
}

#[test]
fn a_stopped_review_gives_nothing() {
    let log = include_bytes!("../../../fixtures/review.mjson");
    let record = crate::records::Record::read(log).next().unwrap().unwrap();
    let (study, player) = (Study::of(record, None).unwrap(), "greedy".parse().unwrap());
    let decisions = study.timeline.moments().count() as isize;
    let review = |checks| study.review_until(&player, &crate::analysis::Stop::after(checks));
    assert!(review(decisions - 1).is_none());
    assert_eq!(review(decisions).unwrap().verdicts, study.review(&player).verdicts);
}
