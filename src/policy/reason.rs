//! Why one candidate beats another, in words made from their figures.

use super::{Candidate, Cost};
use crate::game::Action;

/// Stands in for the value of a win or a deal-in where a policy gives none. It only orders the
/// clauses, and is never shown.
const TYPICAL_HAND: f32 = 5000.0;

/// One way in which two candidates differ.
struct Contrast {
    /// Roughly what it is worth in points; positive if it favours the better candidate.
    weight: f32,
    text: String,
}

impl Contrast {
    fn new(weight: f32, [better, worse]: [&str; 2], figures: String) -> Self {
        Self { weight, text: format!("{} ({figures})", if weight > 0.0 { better } else { worse }) }
    }
}

/// A sentence on why `best` beats `other`: its two main advantages, and its main drawback.
/// Each pair of figures gives `best`'s first.
pub(crate) fn reason(best: &Candidate, other: &Candidate) -> String {
    if best.action == Action::Win {
        return "Taking the win is worth more than playing on.".to_owned();
    }
    let mut contrasts: Vec<_> =
        [safety, speed, value, shape].iter().filter_map(|compare| compare(best, other)).collect();
    contrasts.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let gains = contrasts.iter().filter(|it| it.weight > 0.0).take(2);
    let gains = gains.map(|it| it.text.as_str()).collect::<Vec<_>>().join(" and ");
    let drawback = contrasts.last().filter(|it| it.weight < 0.0);

    let gains = match (gains.is_empty(), Cost::of(other, best)) {
        (false, _) => gains,
        (true, Some(cost)) => overall(cost).to_owned(),
        (true, None) if other.shanten.is_none() => {
            return format!("This player does not weigh {}.", other.action);
        }
        (true, None) => "comes first by rule of thumb".to_owned(),
    };
    let subject = if best.folding && !other.folding { "Folding" } else { "The best move" };
    let drawback = drawback.map(|it| format!(", though it {}", it.text)).unwrap_or_default();
    format!("{subject} {gains}{drawback}.")
}

/// What is left to say when no single figure favours the best move.
fn overall(cost: Cost) -> &'static str {
    match (cost.placement, cost.points) {
        (_, Some(points)) if points >= 10.0 => "does better over the rest of the hand",
        (Some(placement), _) if placement >= 0.05 => "is better for the final placement",
        _ => "is all but level with it",
    }
}

fn safety(best: &Candidate, other: &Candidate) -> Option<Contrast> {
    // Passing lets no tile go.
    let danger = |it: &Candidate| it.total_danger().or((it.action == Action::Pass).then_some(0.0));
    let (ours, theirs) = (danger(best)?, danger(other)?);
    let loss = other.loss.or(best.loss).unwrap_or(TYPICAL_HAND);
    if (theirs - ours).abs() >= 0.003 {
        let figures = format!("deal-in {:.1}% against {:.1}%", ours * 100.0, theirs * 100.0);
        return Some(Contrast::new((theirs - ours) * loss, ["is safer", "is riskier"], figures));
    }
    let (our_loss, their_loss) = (best.loss?, other.loss?);
    let weight = (their_loss - our_loss) * ours;
    let words = ["loses less if it deals in", "loses more if it deals in"];
    (weight.abs() >= 20.0)
        .then(|| Contrast::new(weight, words, format!("{our_loss:.0} against {their_loss:.0}")))
}

fn speed(best: &Candidate, other: &Candidate) -> Option<Contrast> {
    let (ours, theirs) = (best.win?, other.win?);
    let worth = best.mean_win.unwrap_or(0.0).max(other.mean_win.unwrap_or(TYPICAL_HAND));
    let figures = format!("{:.1}% against {:.1}%", ours * 100.0, theirs * 100.0);
    let words = ["wins more often", "wins less often"];
    ((ours - theirs).abs() >= 0.002).then(|| Contrast::new((ours - theirs) * worth, words, figures))
}

fn value(best: &Candidate, other: &Candidate) -> Option<Contrast> {
    let (ours, theirs) = (best.mean_win?, other.mean_win?);
    let chance = best.win?.min(other.win?);
    let figures = format!("{ours:.0} against {theirs:.0} points a win");
    ((ours - theirs).abs() >= 100.0 && chance >= 0.002)
        .then(|| Contrast::new((ours - theirs) * chance, ["scores more", "scores less"], figures))
}

/// Shape explains a chance of winning, so it weighs little beside one.
fn shape(best: &Candidate, other: &Candidate) -> Option<Contrast> {
    let (ours, theirs) = (best.shanten?, other.shanten?);
    if ours != theirs {
        let name =
            |shanten| if shanten > 0 { format!("{shanten}-shanten") } else { "tenpai".into() };
        let words = ["is nearer to a win", "is further from a win"];
        let figures = format!("{} against {}", name(ours), name(theirs));
        return Some(Contrast::new(30.0 * (f32::from(theirs) - f32::from(ours)), words, figures));
    }
    let gap = f32::from(best.useful_count) - f32::from(other.useful_count);
    let words = if ours == 0 {
        ["has more winning tiles", "has fewer winning tiles"]
    } else {
        ["has more useful tiles", "has fewer useful tiles"]
    };
    let figures = format!("{} against {}", best.useful_count, other.useful_count);
    (gap != 0.0).then(|| Contrast::new(gap, words, figures))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::BySeat;
    use crate::tiles::literal::tile;

    fn plain() -> Candidate {
        Candidate {
            shanten: Some(1),
            useful_count: 16,
            win: Some(0.2),
            mean_win: Some(4000.0),
            points: Some(800.0),
            danger: Some(BySeat([0.0; 4])),
            ..Candidate::new(Action::Discard { tile: tile("1m"), tsumogiri: false })
        }
    }

    #[test]
    fn the_weightiest_advantage_comes_first() {
        let best = Candidate { win: Some(0.3), useful_count: 24, ..plain() };
        assert_eq!(
            reason(&best, &plain()),
            "The best move wins more often (30.0% against 20.0%) and has more useful tiles \
             (24 against 16)."
        );
    }

    #[test]
    fn a_fold_admits_what_it_gives_up() {
        let fold = Candidate { win: Some(0.02), shanten: Some(2), folding: true, ..plain() };
        let push = Candidate { danger: Some(BySeat([0.0, 0.1, 0.03, 0.0])), ..plain() };
        assert_eq!(
            reason(&fold, &push),
            "Folding is safer (deal-in 0.0% against 13.0%), though it wins less often \
             (2.0% against 20.0%)."
        );
    }

    #[test]
    fn placement_is_named_when_nothing_else_explains_the_order() {
        let best = Candidate { placement: Some(5.0), points: Some(700.0), ..plain() };
        let richer = Candidate { placement: Some(4.0), mean_win: Some(8000.0), ..plain() };
        assert_eq!(
            reason(&best, &richer),
            "The best move is better for the final placement, though it scores less \
             (4000 against 8000 points a win)."
        );
    }

    #[test]
    fn nothing_is_claimed_without_figures() {
        assert_eq!(reason(&plain(), &plain()), "The best move is all but level with it.");
        let unweighed = Candidate::new(Action::NineTerminals);
        assert_eq!(reason(&plain(), &unweighed), "This player does not weigh nine terminals.");
    }
}
