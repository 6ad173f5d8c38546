//! What to throw against a riichi. It needs none of the crate's features.
//!
//! ```text
//! cargo run --release --example analyse --no-default-features
//! ```

use std::error::Error;
use std::io::{self, Write};

use oshihiki::analysis::{DiscardSettings, discard};
use oshihiki::{Language, Setup, Wind};

fn main() -> Result<(), Box<dyn Error>> {
    let mut setup = Setup::new("24679m13578p259s1z".parse()?);
    setup.seat_wind = Wind::South;
    setup.draws = 9;
    let river = ["N", "9p", "E", "2s", "8m", "6p"].map(str::parse);
    setup.add_riichi(&river.into_iter().collect::<Result<Vec<_>, _>>()?)?;

    let advice = discard(&setup, &DiscardSettings::default())?;
    let mut out = io::stdout().lock();
    for candidate in &advice.candidates {
        let danger = 100.0 * candidate.total_danger().unwrap_or(0.0);
        let points = candidate.points.unwrap_or(0.0);
        writeln!(out, "{candidate:12} deals in {danger:4.1}%, expects {points:5.0} points")?;
    }
    writeln!(out, "{}", Language::English.advice(&advice))?;
    Ok(())
}
