//! The command line: shell arguments, the `play` prompt and scripts.

mod exchange;
mod files;
mod looking;
mod output;
mod prompt;
mod script;
mod serving;
mod shell;
mod status;
mod tables;
mod upkeep;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::campaign::{Campaign, Cup};
use crate::demo::Demo;
use crate::language::reader::{self, Typed};
use crate::rules::refusal::quoted;
use crate::rules::{Game, Refusal};
use crate::web::Serve;
use looking::Looking;
use output::Output;
use shell::{AtTable, Shell, ShellCommand};

/// What every command of one run shares.
struct Terminal {
    campaign: Campaign,
    dice: Cup,
    output: Output,
}

pub fn main() -> ExitCode {
    // Windows shells leave `*.monster` for the program to expand.
    let arguments: Vec<OsString> = spelt_out(wild::args_os().collect());
    let shell = match Shell::try_parse_from(&arguments) {
        Ok(shell) => shell,
        Err(error) => {
            if error.use_stderr() && arguments.iter().any(|argument| argument == "--json") {
                Output { json: true }.refusal_as_json(&reader::usage(&error));
            }
            error.exit()
        }
    };
    let output = Output { json: shell.json };
    let terminal = Terminal { campaign: Campaign::at(shell.campaign), dice: Cup::new(shell.seed), output };
    match terminal.run(shell.command, as_typed(&arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(refusal) => {
            output.refusal(&refusal);
            ExitCode::FAILURE
        }
    }
}

/// "Open with" gives only a file's name, which is short for `--campaign FILE`. No command ends as that does.
fn spelt_out(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let first = arguments.get(1).map(|first| first.to_string_lossy().to_lowercase());
    if first.is_some_and(|first| first.ends_with(".woundbook") && !first.starts_with('-')) {
        arguments.insert(1, "--campaign".into());
    }
    arguments
}

/// The command as the log keeps it: without the flags that belong to the shell.
fn as_typed(arguments: &[OsString]) -> String {
    let mut words = Vec::new();
    let mut arguments = arguments.iter().skip(1).map(|argument| argument.to_string_lossy());
    while let Some(argument) = arguments.next() {
        match (argument.as_ref(), argument.split_once('=')) {
            ("--campaign" | "--seed", _) => drop(arguments.next()),
            ("--json", _) | (_, Some(("--campaign" | "--seed", _))) => {}
            (word, _) => words.push(quoted(word)),
        }
    }
    words.join(" ")
}

impl Terminal {
    fn run(mut self, command: Option<ShellCommand>, line: String) -> Result<(), Refusal> {
        match command.unwrap_or(ShellCommand::Serve(Serve::default())) {
            ShellCommand::Serve(options) => self.serve(&options)?,
            ShellCommand::AtTable(command) => {
                self.perform(&Typed { command, line, name_is_quoted: false })?
            }
            ShellCommand::New { game, name } => {
                let outcome = self.campaign.create(game, name.as_deref())?;
                self.output.outcome(&outcome);
                self.output.aside(&format!(
                    "It is saved in {}. `woundbook play` opens a prompt.",
                    self.campaign.path().display()
                ));
            }
            ShellCommand::Play => prompt::play(&mut self)?,
            ShellCommand::Run { file } => script::run(&mut self, &file)?,
            ShellCommand::Demo => Game::ALL.iter().try_for_each(|&game| self.demo(game))?,
            ShellCommand::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Shell::command(), "woundbook", &mut script);
                output::print_raw(&script);
            }
            ShellCommand::Import(import) => self.import(&import)?,
            ShellCommand::Export(export) => self.export(&export)?,
            ShellCommand::Check => self.check()?,
            ShellCommand::Backup { file } => self.back_up(&file)?,
            ShellCommand::Salvage { file } => self.salvage(&file)?,
        }
        Ok(())
    }

    /// One command, from the shell or the prompt.
    fn perform(&mut self, typed: &Typed<AtTable>) -> Result<(), Refusal> {
        match typed.command.clone().sorted() {
            AtTable::Playing(command) => {
                self.output.outcome(&self.campaign.play(&typed.with(command), None, &mut self.dice)?)
            }
            AtTable::Looking(Looking::Odds(odds)) if !self.campaign.path().exists() => {
                self.output.show(&tables::answer(odds.answer(None)?));
            }
            AtTable::Looking(looking) => {
                self.output.show(&self.campaign.look(|journal| looking.show(journal))?);
                self.campaign.replaced().iter().for_each(|warning| output::warn(warning.message()));
            }
        }
        Ok(())
    }

    fn demo(&self, game: Game) -> Result<(), Refusal> {
        let demo = Demo::new(game)?;
        let mut player =
            Terminal { campaign: demo.campaign.clone(), dice: Demo::dice(), output: self.output };
        let mut reader = reader::Reader::new();
        self.output.heading(game.title());
        for line in demo.script.lines() {
            self.output.echo(line);
            if let reader::Reading::Command(typed) = reader.read(line)? {
                player.perform(&typed)?;
            }
        }
        Ok(())
    }
}
