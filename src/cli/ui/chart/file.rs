//! Where a chart goes, and in which format.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};
use plotters::prelude::*;

use super::{Chart, draw};
use crate::files::{Content, Output};
use crate::text::Safe;

/// PNG pixels to a chart pixel, which keeps labels sharp on dense screens.
const PNG_SCALE: u32 = 2;

/// A path ending in `.svg` or `.png`. As an argument's type it refuses a bad path before any work.
#[derive(Clone, Debug)]
pub(crate) struct ChartFile {
    pub(crate) output: Output,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Svg,
    Png,
}

impl FromStr for ChartFile {
    type Err = anyhow::Error;

    fn from_str(path: &str) -> anyhow::Result<Self> {
        let path = PathBuf::from(path);
        let format = match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Format::Svg,
            Some(extension) if extension.eq_ignore_ascii_case("png") => Format::Png,
            _ => bail!("a chart's file name must end in .svg or .png"),
        };
        if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
            ensure!(folder.is_dir(), "there is no folder {}", Safe(folder.display()));
        }
        ensure!(!path.is_dir(), "that is a folder");
        Ok(Self { output: Output::new(&path, Content::Chart, None::<&Path>)?, format })
    }
}

impl ChartFile {
    pub(crate) fn save(&self, chart: &Chart) -> anyhow::Result<()> {
        // The font is built in, so labels do not depend on what the system has installed.
        plotters::style::register_font(draw::FONT, FontStyle::Normal, dejavu::sans::regular())
            .map_err(|_| anyhow!("the built-in font is damaged"))?;
        let bytes = match self.format {
            Format::Svg => svg(chart),
            Format::Png => png(chart),
        };
        Ok(self.output.write(bytes.context("cannot draw the chart")?)?)
    }
}

fn svg(chart: &Chart) -> anyhow::Result<Vec<u8>> {
    let mut text = String::new();
    draw::chart(SVGBackend::with_string(&mut text, draw::size(chart, 1)), chart, 1)?;
    Ok(text.into_bytes())
}

fn png(chart: &Chart) -> anyhow::Result<Vec<u8>> {
    let (width, height) = draw::size(chart, PNG_SCALE);
    let mut pixels = vec![0; width as usize * height as usize * 3];
    draw::chart(BitMapBackend::with_buffer(&mut pixels, (width, height)), chart, PNG_SCALE)?;

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // By this a later run knows the file for a chart, and not somebody's picture.
    encoder.add_text_chunk("Software".into(), "oshihiki".into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::super::{HeatMap, Panel, Series, Shading};
    use super::*;
    use crate::stats::Rate;

    fn sample() -> Chart {
        let rates = [20, 35, 30].map(|hits| Rate::new(hits, 100));
        let series = |name| {
            Series::values(name, rates.map(|rate| rate.value()))
                .intervals(rates.map(|rate| rate.interval()))
        };
        let rows = vec![vec![0.1, 0.9], vec![0.6, 0.4]];
        let map = HeatMap { rows, origin: (1, 0), full: 1.0, shading: Shading::Glow };
        let panels = vec![
            Panel::lines("Lines", vec![series("<b>"), Series::values("flat", [0.1; 3])])
                .axes("turn", "win rate")
                .percent(),
            Panel::bars("Bars", ["east", "south", "west"], vec![series("a"), series("b")]),
            Panel::heat_map("Heat", map).axes("place", "seat").percent(),
            Panel::lines("Nothing to draw", vec![Series::values("", [f64::NAN])]),
        ];
        Chart::new("Sample", panels).grid(2, (400, 300))
    }

    fn saved(name: &str) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        path.to_str().unwrap().parse::<ChartFile>().unwrap().save(&sample()).unwrap();
        std::fs::read(path).unwrap()
    }

    #[test]
    fn the_extension_picks_the_format() {
        let svg = String::from_utf8(saved("chart.svg")).unwrap();
        assert!(["<svg", "&lt;b&gt;", "south", "90.0%"].iter().all(|part| svg.contains(part)));
        assert!(saved("chart.PNG").starts_with(b"\x89PNG"));
    }

    #[test]
    fn bad_paths_are_refused_with_the_reason() {
        let error = |path: &str| path.parse::<ChartFile>().unwrap_err().to_string();
        assert!(error("chart.pdf").contains(".svg or .png"));
        assert!(error("missing/chart.svg").contains("no folder missing"));
    }
}
