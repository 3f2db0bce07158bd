//! The calibration plot: what was forecast against what came true.

use crate::{Bin, Scores};

const TEXT_WIDTH: usize = 40;
const SIDE: f64 = 300.0;
const MARGIN: f64 = 50.0;

impl Scores {
    /// A line a bin: `|` is the mean forecast, `o` the share that passed, and `-` that share's interval.
    pub fn calibration_text(&self) -> String {
        let place = |share: f64| (share * TEXT_WIDTH as f64).round() as usize;
        let line = |Bin { bills, forecast, observed }: &Bin| {
            let mut marks = [' '; TEXT_WIDTH + 1];
            marks[place(observed.low)..=place(observed.high)].fill('-');
            marks[place(*forecast)] = '|';
            marks[place(observed.value)] = 'o';
            format!("{bills:>6}{forecast:>10.3}{:>8.3}  {}\n", observed.value, String::from_iter(marks).trim_end())
        };
        let head = format!("{:>6}{:>10}{:>8}  0{:>TEXT_WIDTH$}\n", "bills", "forecast", "passed", 1);
        head + &self.calibration.iter().map(line).collect::<String>()
    }

    /// A whole SVG image that holds only numbers and fixed words, in the colour of the text around it.
    pub fn calibration_svg(&self) -> String {
        let (x, y) = (|share: f64| MARGIN + share * SIDE, |share: f64| 10.0 + (1.0 - share) * SIDE);
        let (left, right, bottom, top) = (x(0.0), x(1.0), y(0.0), y(1.0));
        let ticks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
            let (across, up, below, beside) = (x(share), y(share) + 4.0, bottom + 16.0, left - 18.0);
            format!(r#"<text x="{across}" y="{below}">{share}</text><text x="{beside}" y="{up}">{share}</text>"#)
        });
        let points = self.calibration.iter().map(|Bin { bills, forecast, observed }| {
            let (across, up, low, high) = (x(*forecast), y(observed.value), y(observed.low), y(observed.high));
            format!(
                r#"<path d="M{across:.1} {low:.1}V{high:.1}" stroke="currentColor"/><circle cx="{across:.1}" cy="{up:.1}" r="4"><title>{bills} bills: forecast {forecast:.3}, passed {:.3}</title></circle>"#,
                observed.value
            )
        });
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 370 350" role="img" fill="currentColor" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>Calibration: points on the diagonal came true as often as was forecast</title>
<path d="M{left} {top}V{bottom}H{right}M{left} {bottom}L{right} {top}" fill="none" stroke="currentColor" opacity="0.4"/>
<text x="200" y="345">Forecast chance of passing</text><text transform="translate(12 160) rotate(-90)">Share that passed</text>
{}
{}
</svg>
"#,
            ticks.concat(),
            points.collect::<String>()
        )
    }
}
