//! Printing, as text or JSON. Colour is dropped for pipes and under `NO_COLOR`.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use serde_json::Value;

use crate::campaign::{Played, report};
use crate::language::narration::{Line, Tone};
use crate::rules::{Refusal, RefusalKind};

pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();
pub const MAGENTA: Style = AnsiColor::Magenta.on_default();

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub fn strong(text: &str) -> String {
    paint(Style::new().bold(), text)
}

pub fn faint(text: &str) -> String {
    paint(Style::new().dimmed(), text)
}

pub fn told(line: &Line) -> String {
    let style = match line.tone {
        Tone::Plain => Style::new(),
        Tone::Help => GREEN,
        Tone::Harm => YELLOW,
        Tone::Turn => CYAN.bold(),
        Tone::Alert => RED.bold(),
    };
    paint(style, &line.text)
}

pub fn account(outcome: &Played) -> String {
    outcome.account.iter().map(told).collect::<Vec<_>>().join("\n")
}

// A reader that has gone, as after `| head`, must not make a saved command look failed.
fn print(text: &str) {
    drop(writeln!(anstream::stdout().lock(), "{text}"));
}

pub fn warn(text: &str) {
    drop(writeln!(anstream::stderr(), "{} {text}", paint(YELLOW, "note:")));
}

pub fn print_raw(bytes: &[u8]) {
    drop(std::io::stdout().write_all(bytes));
}

/// For an export, where the output is the work, and losing part of it is a failure.
pub fn print_whole(
    fill: impl FnOnce(&mut dyn Write) -> Result<std::io::Result<()>, Refusal>,
) -> Result<(), Refusal> {
    match fill(&mut std::io::stdout().lock())? {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Refusal::new(RefusalKind::File, format!("The export could not be written: {error}."))
                .hint("Check that where it goes has space."))
        }
        _ => Ok(()),
    }
}

/// Something to look at, in both forms.
pub struct Shown {
    pub text: String,
    pub json: Value,
}

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn show(self, shown: &Shown) {
        if self.json { print_json(&shown.json) } else { print(&shown.text) }
    }

    pub fn outcome(self, outcome: &Played) {
        if self.json {
            print_json(&report::outcome(outcome));
        } else {
            print(&account(outcome));
        }
    }

    /// Text for people, which JSON leaves out.
    pub fn aside(self, text: &str) {
        if !self.json {
            print(text);
        }
    }

    pub fn heading(self, text: &str) {
        self.aside(&format!("\n{}", strong(&format!("━━ {text} ━━"))));
    }

    /// A line of a demo's script, as if typed.
    pub fn echo(self, line: &str) {
        self.aside(&match line.strip_prefix("# ") {
            Some(comment) => format!("\n{}", paint(MAGENTA.italic(), comment)),
            None => format!("{} {}", faint(">"), strong(line)),
        });
    }

    pub fn refusal(self, refusal: &Refusal) {
        self.refusal_as_json(refusal);
        let hints: String =
            refusal.hints().iter().map(|hint| format!("\n{} {hint}", paint(CYAN, "hint:"))).collect();
        drop(writeln!(anstream::stderr(), "{} {refusal}{hints}", paint(RED.bold(), "error:")));
    }

    pub fn refusal_as_json(self, refusal: &Refusal) {
        if self.json {
            print_json(&report::refusal(refusal));
        }
    }
}

fn print_json(json: &Value) {
    print_raw(format!("{json}\n").as_bytes());
}
