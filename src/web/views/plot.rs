//! An answer as a sentence, a labelled plot and a table. The plot is styled by the page, so it follows light and dark.

use maud::{Markup, html};

use crate::language::wording::percent;
use crate::questions::{Answer, Series};

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 62.0;
const TOP: f64 = 18.0;
const RIGHT: f64 = WIDTH - 8.0;
const BOTTOM: f64 = HEIGHT - 46.0;
/// More than this many bars would be too thin to read, so lines are drawn.
const MAX_BARS: usize = 60;
const MAX_LABELS: usize = 15;
const MAX_TABLE_ROWS: usize = 1000;

pub fn answer(answer: &Answer) -> Markup {
    let span = answer.span();
    html! {
        @for sentence in &answer.sentences { p { (sentence) } }
        @if !span.is_empty() {
            @if answer.series.len() > 1 {
                ul.legend {
                    @for (index, series) in answer.series.iter().enumerate() {
                        li { svg class={"series-" (index)} viewBox="0 0 28 12" aria-hidden="true" { (key(is_lines(answer, &span))) } (series.label) }
                    }
                }
            }
            (Plot::new(answer, &span).draw())
            details { summary { "The figures" } (table(answer, &span)) }
        }
    }
}

fn is_lines(answer: &Answer, span: &[i32]) -> bool {
    answer.axes.cumulative && span.len() > 1 || span.len() * answer.series.len() > MAX_BARS
}

fn key(lines: bool) -> Markup {
    html! { @if lines { polyline points="0,6 28,6" {} } @else { rect x="8" y="1" width="12" height="10" {} } }
}

fn table(answer: &Answer, span: &[i32]) -> Markup {
    html! {
        table {
            tr { th { (answer.axes.across) } @for series in &answer.series { th { (series.label) } } }
            @for &x in span.iter().take(MAX_TABLE_ROWS) { tr { td { (x) } @for series in &answer.series { td { (percent(series.at(x))) } } } }
        }
    }
}

struct Plot<'a> {
    answer: &'a Answer,
    span: &'a [i32],
    /// The chance between two grid lines, and the number of such steps to the top.
    step: f64,
    steps: u32,
}

impl<'a> Plot<'a> {
    fn new(answer: &'a Answer, span: &'a [i32]) -> Self {
        let tallest = answer.tallest().min(1.0);
        let step = [0.002, 0.005, 0.01, 0.02, 0.05, 0.1]
            .into_iter()
            .find(|step| tallest <= step * 6.0)
            .unwrap_or(0.2);
        Self { answer, span, step, steps: ((tallest / step).ceil() as u32).max(1) }
    }

    fn slot(&self) -> f64 {
        (RIGHT - LEFT) / self.span.len() as f64
    }

    fn across(&self, index: usize) -> f64 {
        LEFT + self.slot() * (index as f64 + 0.5)
    }

    fn up(&self, chance: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * chance / (self.step * f64::from(self.steps))
    }

    fn draw(&self) -> Markup {
        let axes = self.answer.axes;
        html! {
            svg.plot viewBox={"0 0 " (WIDTH) " " (HEIGHT)} role="img" aria-label={(axes.up) ", by " (axes.across.to_lowercase())} {
                @for chance in (0..=self.steps).map(|line| self.step * f64::from(line)) {
                    line x1=(LEFT) x2=(RIGHT) y1=(at(self.up(chance))) y2=(at(self.up(chance))) {}
                    text.up x=(LEFT - 8.0) y=(at(self.up(chance) + 4.0)) { (percent(chance)) }
                }
                @for (index, x) in self.span.iter().enumerate().step_by(self.span.len().div_ceil(MAX_LABELS)) {
                    text x=(at(self.across(index))) y=(BOTTOM + 17.0) { (x) }
                }
                text.axis x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 6.0) { (axes.across) }
                text.axis transform={"translate(12 " ((TOP + BOTTOM) / 2.0) ") rotate(-90)"} { (axes.up) }
                @for (number, series) in self.answer.series.iter().enumerate() {
                    g class={"series-" (number)} {
                        @if is_lines(self.answer, self.span) { (self.line(series)) } @else { (self.bars(number, series)) }
                    }
                }
            }
        }
    }

    fn line(&self, series: &Series) -> Markup {
        let point = |(index, &x)| format!("{},{}", at(self.across(index)), at(self.up(series.at(x))));
        html! { polyline points=(self.span.iter().enumerate().map(point).collect::<Vec<_>>().join(" ")) {} }
    }

    fn bars(&self, number: usize, series: &Series) -> Markup {
        let together = self.answer.series.len() as f64;
        let width = (self.slot() * 0.8 / together).min(64.0);
        html! {
            @for (index, &x) in self.span.iter().enumerate() {
                @let left = self.across(index) + width * (number as f64 - together / 2.0);
                @let (chance, top) = (series.at(x), self.up(series.at(x)));
                rect x=(at(left + 1.0)) y=(at(top)) width=(at(width - 2.0)) height=(at((BOTTOM - top).max(0.0))) { title { (x) ": " (percent(chance)) } }
                @if width >= 30.0 { text x=(at(left + width / 2.0)) y=(at(top - 5.0)) { (percent(chance)) } }
            }
        }
    }
}

fn at(coordinate: f64) -> String {
    format!("{coordinate:.1}")
}
