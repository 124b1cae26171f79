//! `stakes odds`: a chart for people, and JSON for scripts.

use std::{collections::BTreeMap, io::Write};

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;

use super::args::Question;
use crate::{
    campaign::view::json::{Object, object, to_json},
    command::parse_dice,
    table::{
        Die,
        odds::{Distribution, OddsAnswer, OddsQuestion},
    },
};

const BAR: f64 = 40.0;

#[derive(Serialize)]
struct OddsJson {
    /// The chance of each total, in a game that adds its dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<BTreeMap<u16, f64>>,
    #[serde(flatten)]
    chances: Object<'static, f64>,
    /// By the sides of the effect die.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    effect: BTreeMap<u16, f64>,
}

pub fn answer(out: &mut impl Write, question: &Question) -> Result<()> {
    let game = question.rules.game();
    let OddsAnswer { totals, chances, effect } =
        game.odds(read(question)?).map_err(|why| anyhow!(why))?;
    if question.json {
        let weights = |totals: Distribution| {
            totals.totals().map(|(total, weight)| (total, weight.min(1.0))).collect()
        };
        let chances = object(chances.iter().map(|(name, chance)| (*name, chance.probability())));
        let effect =
            effect.iter().map(|(die, chance)| (die.sides(), chance.probability())).collect();
        let odds = OddsJson { totals: totals.map(weights), chances, effect };
        return Ok(writeln!(out, "{:#}", to_json(odds))?);
    }
    let bar = |share: f64| "█".repeat((share * BAR).round() as usize);
    let effect = effect.into_iter().map(|(die, chance)| (format!("effect {die}+"), chance));
    for (name, chance) in
        chances.into_iter().map(|(name, chance)| (name.to_owned(), chance)).chain(effect)
    {
        writeln!(
            out,
            "{}",
            format!("{name:>13} {chance:>4}  {}", bar(chance.probability())).trim_end()
        )?;
    }
    let Some(totals) = totals else { return Ok(()) };
    let likeliest = totals.totals().map(|(_, weight)| weight).fold(0.0, f64::max);
    writeln!(out, "\ntotal  exactly  at least")?;
    for (total, weight) in totals.totals() {
        let (exactly, at_least) =
            (totals.chance(|it| it == total), totals.chance(|it| it >= total));
        let mark = if question.stakes == Some(total) { " < the stakes" } else { "" };
        writeln!(
            out,
            "{}",
            format!("{total:>5} {exactly:>8} {at_least:>9}  {}{mark}", bar(weight / likeliest))
                .trim_end()
        )?;
    }
    Ok(())
}

fn read(question: &Question) -> Result<OddsQuestion> {
    let pool = dice(&question.pool.join(" "))?;
    let hero = match question.hero.as_deref().map(dice).transpose()?.as_deref() {
        None => None,
        Some(&[die]) => Some(die),
        Some(_) => bail!("--hero takes one die, such as d8"),
    };
    let against = question.against.as_deref().map(dice).transpose()?;
    let keep = question.keep.map(usize::from);
    Ok(OddsQuestion { pool, against, stakes: question.stakes, keep, hero })
}

fn dice(text: &str) -> Result<Vec<Die>> {
    let sides = parse_dice(text)
        .map_err(|error| anyhow!(error.0))?
        .context("a pool is bare dice, such as 'd8 d8 d6' or '2d8 d6'")?;
    let die = |sides| {
        Die::with_sides(sides)
            .with_context(|| format!("there is no d{sides} here; use d4, d6, d8, d10 or d12"))
    };
    sides.into_iter().map(die).collect()
}
