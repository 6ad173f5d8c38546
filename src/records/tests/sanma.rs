//! Games of three from our own table.

use super::*;
use crate::game::Prizes;

#[test]
fn games_of_three_survive_mjai_to_tenhou_and_back() {
    let (mut norths_won_on, mut indicators_after_norths) = (0, 0);
    for seed in 0..240 {
        let rules = [Rules::TENHOU_SANMA, Rules::MAHJONG_SOUL_SANMA][seed as usize % 2];
        let events = played_by(rules, seed);
        let mut record = through_mjai(&events);
        assert!(record.complete().findings.is_empty(), "seed {seed}");
        assert_eq!(record.events, events, "seed {seed}");

        let mut back = read(to_tenhou(&record).unwrap().to_string());
        assert!(back.complete().findings.is_empty(), "seed {seed}");
        assert_eq!((back.rules, &back.names), (record.rules, &record.names));
        assert_eq!(back.events[1..], events[1..], "seed {seed}");
        for pair in events.windows(2) {
            norths_won_on += usize::from(matches!(pair, [Event::North(_), Event::Win(_)]));
            indicators_after_norths +=
                usize::from(matches!(pair, [Event::North(_), Event::Indicator(_)]));
        }
    }
    assert!(norths_won_on > 0 && indicators_after_norths > 0, "both are covered");
}

#[test]
fn one_of_three_seats_views_is_enough_to_score_every_win() {
    let mut wins = 0;
    for seed in 0..30 {
        let seat = Seat::ALL[seed as usize % 3];
        let events = played_by(Rules::TENHOU_SANMA, seed);
        let mut record = through_mjai(&Vec::from_iter(events.iter().map(|it| it.seen_by(seat))));
        let report = record.check();
        assert!(report.findings.is_empty(), "seed {seed}: {:?}", report.findings);
        assert_eq!((record.seat, report.unscored_wins), (Some(seat), 0));
        wins += report.wins;
    }
    assert!(wins > 20);
}

#[test]
fn prizes_come_only_from_a_rank_of_the_three_player_ladder() {
    let prizes = |record: &Record| record.prizes(Seat::ALL[1]).as_ref().map(Prizes::to_string);
    for (log, expected) in [
        (include_str!("../../../fixtures/sanma/game.mjlog"), "tenhou-phoenix-8"),
        (include_str!("../../../fixtures/sanma/soul.json"), "soul-gold-expert-2"),
    ] {
        let record = read(log);
        let mut export = to_tenhou(&record).unwrap();
        assert_eq!(prizes(&record).as_deref(), Some(expected));
        assert_eq!(prizes(&read(export.to_string())).as_deref(), Some(expected));

        // Without our own key it is the site's export, or a converter's.
        export["oshihiki"].take();
        let is_true = expected.starts_with("tenhou");
        assert_eq!(prizes(&read(export.to_string())).as_deref(), is_true.then_some(expected));
    }
}
