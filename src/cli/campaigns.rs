//! The subcommands that make, change, print and mend a campaign.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use jiff::tz::TimeZone;

use super::{args::Reading, runtime::packs, stderr::complain};
use crate::{
    campaign::{
        history::{Actor, TimelineItem},
        store::{self, ConflictCopies, Folder, Library, RealDisk, as_path},
        view::{Audience, LogLine},
    },
    command, seats,
    session::{self, Env, Session, Snapshot},
    table::{Name, RuleSet, clean, limits},
};

/// More than the longest command can take up.
const LINE_BYTES: usize = 8 * limits::COMMAND;

/// The folder that a CAMPAIGN argument names.
pub fn locate(campaign: &str) -> Result<Folder> {
    locate_for(campaign, Audience::Gm)
}

/// It warns of any conflict copy here, so that every subcommand does.
pub fn locate_for(campaign: &str, audience: Audience) -> Result<Folder> {
    let folder = find(campaign, audience)?;
    let copies = ConflictCopies::default().find_new(&folder, &RealDisk).unwrap_or_default();
    report(&copies);
    Ok(folder)
}

fn find(campaign: &str, audience: Audience) -> Result<Folder> {
    Ok(match as_path(campaign) {
        Some(path) => Folder::new(path),
        None => Library::home()?.find(campaign, audience)?,
    })
}

pub fn open(campaign: &str, seed: Option<u64>) -> Result<Session> {
    let mut session = Session::open(locate(campaign)?, Env::command(seed).with_spares())?;
    report_warnings(&mut session);
    Ok(session)
}

pub fn read(campaign: &str) -> Result<Snapshot> {
    let snapshot = Snapshot::read(locate(campaign)?, Env::command(None).with_spares())?;
    report(&snapshot.warnings);
    Ok(snapshot)
}

pub fn report_warnings(session: &mut Session) {
    report(&session.take_warnings());
}

fn report(warnings: &[String]) {
    warnings.iter().for_each(|warning| complain(&format!("warning: {warning}")));
}

pub fn new(
    out: &mut impl Write,
    campaign: &str,
    rules: RuleSet,
    packs: &[PathBuf],
    sample: bool,
    seed: Option<u64>,
) -> Result<()> {
    let files: Result<Vec<_>> = packs.iter().map(|it| packs::find(it)).collect();
    let setting = packs::setting(rules, &files?.iter().collect::<Vec<_>>())?;
    let (sample_title, script) = session::sample(rules);
    let (folder, title) = match as_path(campaign) {
        Some(path) if sample => (Folder::new(path), sample_title),
        Some(path) => {
            let folder = Folder::new(path);
            let name = std::path::absolute(folder.path())?
                .file_name()
                .and_then(|it| Name::new(&it.to_string_lossy()).ok());
            (folder, name.unwrap_or(Name::fixed("Campaign")))
        }
        None => {
            let title = Name::new(campaign).context("that title will not do")?;
            (Library::home()?.place(&title)?, title)
        }
    };
    let mut session = Session::create(
        folder,
        title,
        setting,
        if sample { script } else { "" },
        Env::command(seed),
    )?;
    report_warnings(&mut session);
    let place = clean(&session.folder().path().to_string_lossy());
    Ok(writeln!(
        out,
        "Made {} ({}) in {place}; `stakes play` opens it",
        session.campaign().title,
        rules.title()
    )?)
}

/// Each line is printed once it is saved, and the first refusal stops the rest.
pub fn run(campaign: &str, commands: Vec<String>, seed: Option<u64>) -> Result<()> {
    // `campaign.ron` is written once for all the commands that are waiting.
    let env = Env { defers: true, ..Env::command(seed).with_spares() };
    let mut session = Session::open(locate(campaign)?, env)?;
    report_warnings(&mut session);
    let result = match commands.is_empty() {
        true => run_input(&mut session),
        false => commands.iter().try_for_each(|text| run_one(&mut session, text)),
    };
    finish_saving(&mut session);
    result
}

fn finish_saving(session: &mut Session) {
    session.finish_saving();
    report_warnings(session);
}

fn run_one(session: &mut Session, text: &str) -> Result<()> {
    let done = session.run(text, Actor::Gm);
    report_warnings(session);
    if let Err(session::Error::Store(cause @ store::Error::Io { .. })) = &done {
        bail!("{cause}; the command could not be saved, so it was not done");
    }
    // Run the rest of the script even if stdout has been closed.
    done?.lines.iter().for_each(|line| drop(writeln!(io::stdout(), "{line}")));
    Ok(())
}

fn run_input(session: &mut Session) -> Result<()> {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let mut input =
        BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(io::stdin().lock()));
    for number in 1.. {
        if !input.buffer().contains(&b'\n') {
            finish_saving(session);
        }
        let mut line = Vec::new();
        // Past the limit it is refused anyway, so there is no need to read a line to its end.
        match input.by_ref().take(LINE_BYTES as u64).read_until(b'\n', &mut line)? {
            0 => break,
            LINE_BYTES => bail!(
                "line {number}: a command is at most {} characters; shorten it",
                limits::COMMAND
            ),
            _ => {}
        }
        let line = String::from_utf8(line)
            .with_context(|| format!("line {number} is not UTF-8; save it as that"))?;
        command::script_lines(&line)
            .try_for_each(|text| run_one(session, text))
            .with_context(|| format!("line {number}"))?;
    }
    Ok(())
}

pub fn show(out: &mut impl Write, reading: &Reading) -> Result<()> {
    let view = read(&reading.campaign)?.view(reading.audience());
    if reading.json { writeln!(out, "{:#}", view.json()) } else { write!(out, "{}", view.text()) }?;
    Ok(())
}

pub fn log(out: &mut impl Write, reading: &Reading) -> Result<()> {
    let archive = read(&reading.campaign)?.archive();
    let (presenter, mut damaged) = (archive.presenter(reading.audience()), None);
    let lines = archive.oldest_first().flat_map(|item| {
        if let TimelineItem::Damaged(number) = item {
            damaged.get_or_insert(number);
        }
        presenter.lines(&item)
    });
    if reading.json { log_as_json(out, lines) } else { log_as_text(out, lines) }?;
    out.flush()?;
    if let Some(first) = damaged {
        complain(&format!(
            "warning: the journal is damaged at entry {first}, which is left out; `stakes check` \
             says more"
        ));
    }
    Ok(())
}

fn log_as_json(out: &mut impl Write, lines: impl Iterator<Item = LogLine>) -> io::Result<()> {
    write!(out, "[")?;
    for (place, line) in lines.enumerate() {
        write!(out, "{}\n  {}", if place == 0 { "" } else { "," }, line.json())?;
    }
    writeln!(out, "\n]")
}

fn log_as_text(out: &mut impl Write, lines: impl Iterator<Item = LogLine>) -> io::Result<()> {
    let zone = TimeZone::system();
    for LogLine { entry, at, text, secret, .. } in lines {
        let (time, secret) =
            (zone.to_datetime(at).strftime("%Y-%m-%d %H:%M"), if secret { "(GM) " } else { "" });
        writeln!(
            out,
            "{entry:>5}  {time}  {secret}{}",
            text.replace('\n', &format!("\n{:25}", ""))
        )?;
    }
    Ok(())
}

pub fn check(out: &mut impl Write, campaign: &str) -> Result<()> {
    if super::exchange::is_to_import(campaign) {
        return super::exchange::check(out, campaign.as_ref());
    }
    let folder = find(campaign, Audience::Gm)?;
    let mut faults = session::check(&folder)?;
    faults.extend(seats::check(&folder).err().map(|fault| fault.to_string()));
    match &faults[..] {
        [] => Ok(writeln!(out, "campaign.ron and the journal are sound")?),
        faults => bail!("the campaign is damaged\n{}", faults.join("\n")),
    }
}

pub fn restore(out: &mut impl Write, campaign: &str, takes_file: bool) -> Result<()> {
    let repair = if takes_file { session::take_file } else { session::restore };
    Ok(writeln!(out, "{}", clean(&repair(locate(campaign)?, Env::command(None).with_spares())?))?)
}
