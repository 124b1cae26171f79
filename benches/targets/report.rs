//! Figures, their targets, and the table that shows them.

use std::{fmt, iter, time::Duration};

pub enum Row {
    Measured {
        what: String,
        figure: Amount,
        baseline: Amount,
        against: &'static str,
        target: Target,
    },
    Skipped {
        what: &'static str,
        why: String,
    },
}

#[derive(Clone, Copy)]
pub enum Amount {
    Time(Duration),
    Bytes(u64),
}

#[derive(Clone, Copy)]
pub enum Target {
    /// At most the baseline divided by this.
    Fraction(f64),
    /// At most so many times the baseline.
    Times(f64),
    TimesPlus(f64, Duration),
    AtMost(Amount),
    /// At most so many times the baseline, and no longer than this.
    TimesWithin(f64, Duration),
}

impl Row {
    /// `against` says what the second of the amounts is.
    pub fn new(
        what: &str,
        amounts: [impl Into<Amount>; 2],
        against: &'static str,
        target: Target,
    ) -> Self {
        let [figure, baseline] = amounts.map(Into::into);
        Self::Measured { what: what.to_owned(), figure, baseline, against, target }
    }

    /// The one that comes nearest to its limit.
    pub fn worst(rows: impl IntoIterator<Item = Self>) -> Option<Self> {
        rows.into_iter().max_by(|one, other| one.strain().total_cmp(&other.strain()))
    }

    pub fn is_missed(&self) -> bool {
        self.strain() > 1.0
    }

    /// The figure as a share of the most that it may be.
    fn strain(&self) -> f64 {
        match self {
            Self::Measured { figure, baseline, target, .. } if figure.value() > 0.0 => {
                figure.value() / target.limit(*baseline)
            }
            _ => 0.0,
        }
    }

    fn cells(&self) -> [String; 6] {
        match self {
            Self::Skipped { what, why } => {
                [*what, "", "", "", "", &format!("skipped: {why}")].map(str::to_owned)
            }
            Self::Measured { what, figure, baseline, against, target } => {
                let ratio = match figure.value() / baseline.value() {
                    ratio if !ratio.is_finite() => "-".to_owned(),
                    ratio if ratio > 0.0 && ratio < 0.1 => {
                        format!("1/{:.0}", ratio.recip())
                    }
                    ratio => format!("{ratio:.2}"),
                };
                let (baseline, holds) =
                    (format!("{baseline}, {against}"), if self.is_missed() { "NO" } else { "yes" });
                [
                    what.clone(),
                    figure.to_string(),
                    baseline,
                    ratio,
                    target.to_string(),
                    holds.to_owned(),
                ]
            }
        }
    }
}

/// In Markdown, and lined up for a terminal.
pub fn table(rows: &[Row]) -> String {
    let headings = ["What", "Figure", "Baseline", "Ratio", "At most", "Holds"].map(str::to_owned);
    let mut lines: Vec<_> = iter::once(headings).chain(rows.iter().map(Row::cells)).collect();
    let widths: [usize; 6] = std::array::from_fn(|column| {
        lines.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0)
    });
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    let line = |cells: &[String; 6]| {
        iter::zip(cells, widths)
            .map(|(cell, width)| format!("| {cell:width$} "))
            .collect::<String>()
            + "|\n"
    };
    lines.iter().map(line).collect()
}

impl Target {
    fn limit(self, baseline: Amount) -> f64 {
        match self {
            Self::Fraction(times) => baseline.value() / times,
            Self::Times(times) => baseline.value() * times,
            Self::TimesPlus(times, more) => baseline.value() * times + more.as_secs_f64(),
            Self::AtMost(most) => most.value(),
            Self::TimesWithin(times, most) => (baseline.value() * times).min(most.as_secs_f64()),
        }
    }
}

impl Amount {
    fn value(self) -> f64 {
        match self {
            Self::Time(time) => time.as_secs_f64(),
            Self::Bytes(bytes) => bytes as f64,
        }
    }
}

impl From<Duration> for Amount {
    fn from(time: Duration) -> Self {
        Self::Time(time)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(time) if time.is_zero() => f.write_str("none"),
            Self::Time(time) if time.as_micros() < 100 => write!(f, "{:.1} µs", self.value() * 1e6),
            Self::Time(time) if time.as_millis() < 10 => write!(f, "{:.2} ms", self.value() * 1e3),
            Self::Time(time) if time.as_millis() < 1000 => {
                write!(f, "{:.1} ms", self.value() * 1e3)
            }
            Self::Time(_) => write!(f, "{:.2} s", self.value()),
            Self::Bytes(..1_000_000) => write!(f, "{:.1} kB", self.value() / 1e3),
            Self::Bytes(_) => write!(f, "{:.1} MB", self.value() / 1e6),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fraction(times) => write!(f, "1/{times}"),
            Self::Times(times) => write!(f, "{times} times"),
            Self::TimesPlus(times, more) => {
                write!(f, "{times} times + {} ms", more.as_secs_f64() * 1e3)
            }
            Self::TimesWithin(times, most) => write!(f, "{times} times, {}", Amount::Time(*most)),
            Self::AtMost(Amount::Time(most)) => write!(f, "{} ms", most.as_millis()),
            Self::AtMost(most) => most.fmt(f),
        }
    }
}
