//! How far riffled decks are from uniform, by Bayer and Diaconis's formula.

/// The total variation distance from uniform after `riffles` riffles.
///
/// The chance of an order depends only on its number of rising sequences, `r`. It is
/// `C(2^riffles + cards - r, cards) / 2^(riffles * cards)`, and the distance adds up how far the
/// unlikely orders fall short of `1 / cards!`.
pub(crate) fn distance_from_uniform(cards: usize, riffles: u8) -> f64 {
    let packets = 2_f64.powi(riffles.into());
    let shortfall = |rising: usize| {
        if rising as f64 > packets {
            return 1.0;
        }
        let factors = (1..=cards).map(|card| ((card as f64 - rising as f64) / packets).ln_1p());
        (-factors.sum::<f64>().exp_m1()).max(0.0)
    };
    (1..).zip(rising_sequence_shares(cards)).map(|(rising, share)| share * shortfall(rising)).sum()
}

/// The share of all orders with 1, 2, ... rising sequences: the Eulerian numbers over `cards!`.
fn rising_sequence_shares(cards: usize) -> Vec<f64> {
    let mut shares = vec![0.0; cards];
    shares[0] = 1.0;
    for size in 2..=cards {
        for descents in (0..size).rev() {
            let from_fewer = descents.checked_sub(1).map_or(0.0, |fewer| shares[fewer]);
            let ways =
                (descents + 1) as f64 * shares[descents] + (size - descents) as f64 * from_fewer;
            shares[descents] = ways / size as f64;
        }
    }
    shares
}
