//! Drawing a chart on any plotters backend.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Chart, HeatMap, Panel, Plot, Series, Shading};
use crate::text::Safe;

pub(super) const FONT: &str = "sans-serif";
const TITLE_HEIGHT: u32 = 36;
const LEGEND_HEIGHT: u32 = 18;
const TEXT: RGBColor = RGBColor(40, 40, 40);
const GRID: RGBColor = RGBColor(228, 228, 228);
/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(90, 90, 90),
];

type Drawn<B, T = ()> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
type Axes<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Labels<'a> = &'a dyn Fn(&f64) -> String;

pub(super) fn size(chart: &Chart, scale: u32) -> (u32, u32) {
    let (width, height) = chart.panel_size;
    (width * chart.columns as u32 * scale, (height * chart.rows() as u32 + TITLE_HEIGHT) * scale)
}

pub(super) fn chart<B: DrawingBackend>(backend: B, chart: &Chart, scale: u32) -> Drawn<B> {
    let root = backend.into_drawing_area();
    root.fill(&WHITE)?;
    let body = Canvas { area: root.clone(), scale }.heading(&chart.title, 21, TITLE_HEIGHT)?;
    let areas = body.area.split_evenly((chart.rows(), chart.columns));
    for (area, panel) in areas.into_iter().zip(&chart.panels) {
        let canvas = Canvas { area, scale }.heading(&panel.title, 16, 22)?;
        match &panel.plot {
            Plot::Lines(series) => canvas.legend(series)?.lines(panel, series)?,
            Plot::Bars { categories, series } => {
                canvas.legend(series)?.bars(panel, categories, series)?;
            }
            Plot::HeatMap(map) => canvas.heat_map(panel, map)?,
        }
    }
    root.present()
}

/// The room that is left to draw in. Its methods take lengths before scaling.
struct Canvas<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    scale: u32,
}

impl<B: DrawingBackend> Canvas<B> {
    fn font(&self, size: u32) -> TextStyle<'static> {
        (FONT, size * self.scale).into_font().color(&TEXT)
    }

    fn below(self, height: u32) -> Self {
        Self { area: self.area.margin(height * self.scale, 0, 0, 0), ..self }
    }

    fn heading(self, text: &str, size: u32, height: u32) -> Drawn<B, Self> {
        if text.is_empty() {
            return Ok(self);
        }
        let centre = (self.area.dim_in_pixel().0 as i32 / 2, (height * self.scale * 3 / 5) as i32);
        let style = self.font(size).pos(Pos::new(HPos::Center, VPos::Center));
        self.area.draw_text(&Safe(text).to_string(), &style, centre)?;
        Ok(self.below(height))
    }

    /// Puts the legend above the plot, where it can hide no data.
    fn legend(mut self, series: &[Series]) -> Drawn<B, Self> {
        let style = self.font(14).pos(Pos::new(HPos::Left, VPos::Center));
        let unit = self.scale as i32;
        let (left, right) = (62 * unit, self.area.dim_in_pixel().0 as i32);
        let (mut x, y) = (left, 11 * unit);
        for (series, colour) in coloured(series).filter(|(series, _)| !series.name.is_empty()) {
            let name = Safe(&series.name).to_string();
            let width = 14 * unit + self.area.estimate_text_size(&name, &style)?.0 as i32;
            if x > left && x + width > right {
                (self, x) = (self.below(LEGEND_HEIGHT), left);
            }
            let swatch = [(x, y - 5 * unit), (x + 10 * unit, y + 5 * unit)];
            self.area.draw(&Rectangle::new(swatch, colour.filled()))?;
            self.area.draw_text(&name, &style, (x + 14 * unit, y))?;
            x += width + 14 * unit;
        }
        Ok(if x > left { self.below(LEGEND_HEIGHT) } else { self })
    }

    fn axes(
        &self,
        panel: &Panel,
        (x, x_labels): (Range<f64>, Labels),
        (y, y_labels): (Range<f64>, Labels),
    ) -> Drawn<B, Axes<'_, B>> {
        let is_map = matches!(panel.plot, Plot::HeatMap(_));
        let room = |ticks: u32, label: &str| ticks + if label.is_empty() { 0 } else { 20 };
        let mut axes = ChartBuilder::on(&self.area)
            .margin(8 * self.scale)
            .margin_right(16 * self.scale)
            .x_label_area_size(room(20, &panel.x_label) * self.scale)
            .y_label_area_size(room(if is_map { 24 } else { 46 }, &panel.y_label) * self.scale)
            .build_cartesian_2d(x, y)?;
        let (width, height) = axes.plotting_area().dim_in_pixel();
        let x_ticks = match &panel.plot {
            Plot::Bars { categories, .. } if categories.len() <= 12 => categories.len() + 1,
            _ => (width / self.scale / 30) as usize,
        };
        axes.configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID.stroke_width(self.scale))
            .axis_style(GRID.stroke_width(self.scale))
            .label_style(self.font(14))
            .x_labels(x_ticks.max(3))
            .y_labels(((height / self.scale / 28) as usize).max(3))
            .set_all_tick_mark_size(3 * self.scale)
            .x_label_formatter(x_labels)
            .y_label_formatter(y_labels)
            .x_desc(&panel.x_label)
            .y_desc(&panel.y_label)
            .draw()?;
        Ok(axes)
    }

    fn lines(&self, panel: &Panel, series: &[Series]) -> Drawn<B> {
        let xs = || series.iter().flat_map(|series| &series.points).map(|point| point.0);
        let whole = xs().all(|x| x.fract() == 0.0);
        let x_labels = |x: &f64| if whole && !is_whole(*x) { String::new() } else { number(*x) };
        let y_labels = |y: &f64| value_label(panel, *y);
        let mut axes =
            self.axes(panel, (span(xs()), &x_labels), (span(heights(series)), &y_labels))?;
        for (series, colour) in coloured(series) {
            let bounds = || series.points.iter().zip(&series.intervals);
            let upper = bounds().map(|(point, interval)| (point.0, interval.high));
            let lower = bounds().map(|(point, interval)| (point.0, interval.low));
            let band: Vec<_> = upper.chain(lower.rev()).filter(is_finite).collect();
            if !band.is_empty() {
                axes.draw_series([Polygon::new(band, colour.mix(0.18))])?;
            }
            let points = series.points.iter().copied().filter(is_finite);
            let line = LineSeries::new(points, colour.filled().stroke_width(2 * self.scale));
            let dot = if series.points.len() <= 30 { 3 * self.scale } else { 0 };
            axes.draw_series(line.point_size(dot))?;
        }
        Ok(())
    }

    fn bars(&self, panel: &Panel, categories: &[String], series: &[Series]) -> Drawn<B> {
        let x_labels = |x: &f64| match categories.get(x.round() as usize) {
            Some(name) if is_whole(*x) => Safe(name).to_string(),
            _ => String::new(),
        };
        let y_labels = |y: &f64| value_label(panel, *y);
        let x = -0.5..categories.len().max(1) as f64 - 0.5;
        let y = span(heights(series).chain([0.0]));
        let mut axes = self.axes(panel, (x, &x_labels), (y, &y_labels))?;
        let width = 0.8 / series.len() as f64;
        for (index, (series, colour)) in coloured(series).enumerate() {
            let left = |x: f64| x - 0.4 + width * index as f64;
            axes.draw_series(series.points.iter().copied().filter(is_finite).map(|(x, y)| {
                Rectangle::new([(left(x), 0.0), (left(x) + width, y)], colour.filled())
            }))?;
            axes.draw_series(series.points.iter().zip(&series.intervals).map(|(point, range)| {
                let x = left(point.0) + width / 2.0;
                PathElement::new([(x, range.low), (x, range.high)], TEXT.stroke_width(self.scale))
            }))?;
        }
        Ok(())
    }

    fn heat_map(&self, panel: &Panel, map: &HeatMap) -> Drawn<B> {
        let (columns, rows) = (map.rows.first().map_or(1, Vec::len), map.rows.len().max(1));
        let (left, top) = (map.origin.0 as f64, map.origin.1 as f64);
        // Rows run down the negative y axis, so that the first is on top.
        let x = left - 0.5..left + columns as f64 - 0.5;
        let y = 0.5 - top - rows as f64..0.5 - top;
        let labels = |at: &f64| if is_whole(*at) { number(at.abs()) } else { String::new() };
        let axes = self.axes(panel, (x, &labels), (y, &labels))?;
        let area = axes.plotting_area();
        let (width, height) = area.dim_in_pixel();
        let roomy =
            width / self.scale >= 40 * columns as u32 && height / self.scale >= 16 * rows as u32;
        for (row, values) in map.rows.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let (x, y) = (left + column as f64, -top - row as f64);
                let colour = shade(map.shading, value / map.full);
                let corners = [(x - 0.5, y + 0.5), (x + 0.5, y - 0.5)];
                area.draw(&Rectangle::new(corners, colour.filled()))?;
                if roomy {
                    let text = match panel.percent {
                        true => format!("{:.1}%", value * 100.0),
                        false => format!("{value:.2}"),
                    };
                    let ink = if colour.1 < 150 { &WHITE } else { &BLACK };
                    let style = self.font(13).color(ink).pos(Pos::new(HPos::Center, VPos::Center));
                    area.draw(&Text::new(text, (x, y), style))?;
                }
            }
        }
        Ok(())
    }
}

fn coloured(series: &[Series]) -> impl Iterator<Item = (&Series, RGBColor)> {
    series.iter().zip(PALETTE.into_iter().cycle())
}

fn heights(series: &[Series]) -> impl Iterator<Item = f64> {
    series.iter().flat_map(|series| {
        let bounds = series.intervals.iter().flat_map(|interval| [interval.low, interval.high]);
        series.points.iter().map(|point| point.1).chain(bounds)
    })
}

/// A range that holds the values with a little room, but does not cross zero for the sake of it.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let ranges = values.filter(|value| value.is_finite()).map(|value| (value, value));
    let (low, high) = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
    let room = if high - low > 1e-9 { (high - low) * 0.04 } else { 0.5 };
    let start = if low >= 0.0 { (low - room).max(0.0) } else { low - room };
    start..high + room
}

fn shade(shading: Shading, strength: f64) -> RGBColor {
    let stops: &[[f64; 3]] = match shading {
        Shading::Glow => {
            &[[38., 24., 95.], [42., 120., 142.], [84., 197., 104.], [253., 231., 37.]]
        }
        Shading::Ink => &[[255.; 3], [0.; 3]],
    };
    let along = strength.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let stop = (along as usize).min(stops.len() - 2);
    let [red, green, blue] = std::array::from_fn(|channel| {
        let (from, to) = (stops[stop][channel], stops[stop + 1][channel]);
        (from + (to - from) * (along - stop as f64)).round() as u8
    });
    RGBColor(red, green, blue)
}

fn value_label(panel: &Panel, value: f64) -> String {
    if panel.percent { format!("{}%", number(value * 100.0)) } else { number(value) }
}

/// A tick's value without the noise of floating point. Adding zero turns -0 into 0.
fn number(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}

fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() < 1e-6
}

fn is_finite(point: &(f64, f64)) -> bool {
    point.0.is_finite() && point.1.is_finite()
}
