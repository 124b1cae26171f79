//! Putting a 2400 roll together: the skill, what hinders, what helps, and what is at stake.

mod seat;

use crate::{
    app::{
        component::{Intent, Purpose},
        components::{
            form::ask_for,
            roll::{Builder, RollScreen, Side, Step, Typed},
        },
        display::{Emphasis, Forecast, Tile},
    },
    command::{Form, Request, Typing, people, xx24::ask_aid},
    rules::{
        self, Id, Name, PartKind, Role,
        xx24::{self, Action, Aid, Attempt, Basis, Member, Risk, RiskDie, Severity},
    },
    view::{
        View,
        xx24::{bands, burdens},
    },
};

const SEVERITIES: [(char, Severity); 4] = [
    ('!', Severity::Injury),
    ('@', Severity::SeriousInjury),
    ('#', Severity::Death),
    ('$', Severity::Other),
];

#[derive(Clone)]
struct RiskBuilder(Attempt);

#[derive(Clone)]
enum Op {
    Skill(Name),
    Hindered,
    Aid(Aid),
    Severity(Severity),
    /// With the opponent who poses it.
    Risking(Name, Option<Id>),
    Against(Id),
    Battle,
    AskWords,
    AskAlly,
    AskFunction(Id),
    AskOpponent,
    Announce,
}

pub(super) fn start(view: &View) -> Intent {
    let rollers = Form::choose(
        "player's character",
        people(view, |it| it.is_playing_here() && it.is_active()),
    );
    ask_for(
        Purpose::PickRoller,
        "Who takes the risk?",
        rollers.map(view, |who| RollScreen::open(RiskBuilder(Attempt::new(who)))),
    )
}

pub(super) fn forecast_of(request: &Request, view: &View) -> Option<Forecast> {
    let Request::Act(action) = request else { return None };
    let rules::Action::Xx24(Action::Warn(attempt) | Action::Risk(attempt, _)) = &**action else {
        return None;
    };
    forecast(view, attempt).filter(|_| view.shows_odds())
}

fn forecast(view: &View, attempt: &Attempt) -> Option<Forecast> {
    let risk = Risk::new(attempt, &view.cast).ok()?;
    Some(Forecast::Bands(bands(&risk, &view.controls.packs, risk.risking.as_deref())))
}

impl RiskBuilder {
    fn severity(&self) -> Severity {
        self.0.severity.unwrap_or_else(|| Severity::of(self.0.risking.as_ref()))
    }

    fn own_tiles(&self, view: &View, roller: Member<'_>) -> Vec<(Tile, Op)> {
        let (attempt, keys) = (&self.0, &view.controls.hotkeys);
        let mut tiles = Vec::from_iter(roller.sheet.skills.iter().map(|it| {
            let key = keys.of_part(roller.id, PartKind::Trait, &it.name);
            (
                Tile::new(
                    "Skill",
                    key,
                    format!("{} {}", it.name, it.die),
                    attempt.skill.as_ref() == Some(&it.name),
                ),
                Op::Skill(it.name.clone()),
            )
        }));
        tiles.push((
            Tile::new("Skill", Some('-'), "hindered d4".into(), attempt.hindered),
            Op::Hindered,
        ));
        let aid = |key, label: String, aid: Aid| {
            (Tile::new("Help", key, label, attempt.aid.contains(&aid)), Op::Aid(aid))
        };
        tiles.push(aid(Some('*'), "circumstances d6".into(), Aid::Help(None)));
        let helpful = roller.sheet.items.iter().filter(|it| it.superior && it.is_usable());
        tiles.extend(helpful.map(|it| {
            aid(
                keys.of_part(roller.id, PartKind::Item, &it.name),
                format!("{} d6", it.name),
                Aid::Help(Some(it.name.clone())),
            )
        }));
        tiles.extend(roller.standing.dice.iter().map(|it| {
            let key = keys.of_part(roller.id, PartKind::Asset, &it.name);
            aid(key, format!("{} {}", it.name, it.die), Aid::PackDie(it.name.clone()))
        }));
        tiles.extend(attempt.aid.iter().filter_map(|it| {
            let name = match it {
                Aid::Ally { who, .. } => view.cast.get(*who)?.name(),
                Aid::Function(_, name) => name,
                Aid::Help(_) | Aid::PackDie(_) => return None,
            };
            Some(aid(None, name.to_string(), it.clone()))
        }));
        tiles.push((Tile::new("Help", Some('+'), "an ally…".into(), false), Op::AskAlly));
        let ships = view.cast.iter().filter(|it| it.role() == Role::Ship && it.is_active());
        tiles.extend(ships.filter(|it| it.is_here()).map(|it| {
            let label = format!("{}…", it.name());
            (Tile::new("Help", keys.of(it.id), label, false), Op::AskFunction(it.id))
        }));
        tiles
    }

    fn stake_tiles(&self, view: &View) -> Vec<(Tile, Op)> {
        let (attempt, keys) = (&self.0, &view.controls.hotkeys);
        let severity = |(key, it): (char, Severity)| {
            let label = if it == Severity::Other { "no harm" } else { it.word() };
            (Tile::new("Harm", Some(key), label.into(), it == self.severity()), Op::Severity(it))
        };
        let mut tiles = Vec::from(SEVERITIES.map(severity));
        tiles.push((
            Tile::new("Words", Some('"'), "in your own words…".into(), false),
            Op::AskWords,
        ));
        tiles.push((
            Tile::new("Words", Some('%'), "a whole battle".into(), attempt.battle),
            Op::Battle,
        ));
        let is_foe = |it: &Member<'_>| {
            !it.role().is_open()
                && it.is_active()
                && (it.is_here() || attempt.against == Some(it.id))
        };
        for foe in xx24::members(&view.cast).filter(is_foe) {
            let emphasis = if foe.profile.hidden { Emphasis::Secret } else { Emphasis::Plain };
            let own = (
                Tile::new(
                    "Against",
                    keys.of(foe.id),
                    foe.name().to_string(),
                    attempt.against == Some(foe.id),
                ),
                Op::Against(foe.id),
            );
            let risks = foe.sheet.risks.iter().map(|it| {
                let tile = Tile::new(
                    "Against",
                    keys.of_part(foe.id, PartKind::Risk, it),
                    it.to_string(),
                    attempt.risking.as_ref() == Some(it),
                );
                (tile, Op::Risking(it.clone(), Some(foe.id)))
            });
            tiles.extend([own].into_iter().chain(risks).map(|(mut tile, op)| {
                tile.item.emphasis = emphasis;
                (tile, op)
            }));
        }
        tiles
    }

    fn allies(&self, view: &View) -> Form<Op> {
        let allies =
            people(view, |it| it.is_playing_here() && it.is_active() && it.id != self.0.who);
        Form::choose("ally", allies).and_then(view, ask_aid).map(view, Op::Aid)
    }
}

impl Builder for RiskBuilder {
    type Op = Op;

    fn sides(&self, view: &View, typed: &[Typed; 2]) -> Vec<Side<Op>> {
        let attempt = &self.0;
        let Ok(roller) = xx24::member(&view.cast, attempt.who) else { return Vec::new() };
        let dice = Risk::new(attempt, &view.cast).map(|risk| risk.dice).unwrap_or_default();
        let dice = typed[0].beside(dice.iter().map(|it| die_words(view, roller.id, it)).collect());
        let stakes = [
            attempt.risking.as_deref().map(str::to_owned),
            Some(self.severity())
                .filter(|&it| it != Severity::Other && it != Severity::of(attempt.risking.as_ref()))
                .map(|it| it.word().to_owned()),
            attempt
                .against
                .and_then(|it| view.cast.get(it))
                .map(|it| format!("against {}", it.name())),
            attempt.battle.then(|| "a whole battle".to_owned()),
        ];
        let stakes = Some(stakes.into_iter().flatten().collect::<Vec<_>>().join(", "))
            .filter(|it| !it.is_empty());
        vec![
            Side {
                heading: format!("{} rolls", roller.name()),
                summary: dice.join(", "),
                tiles: self.own_tiles(view, roller),
            },
            Side {
                heading: "Risking".into(),
                summary: stakes.unwrap_or("what you say aloud".into()),
                tiles: self.stake_tiles(view),
            },
        ]
    }

    fn controls(&self, _: &View) -> Vec<(char, &'static str, Op)> {
        vec![('\t', "announce it first", Op::Announce), ('=', "against", Op::AskOpponent)]
    }

    fn apply(&mut self, op: Op, view: &View) -> Step<Op> {
        let (severity, attempt) = (self.severity(), &mut self.0);
        // Words that are only a severity's own follow it.
        let has_own_words =
            attempt.risking.as_deref().is_some_and(|words| words != severity.word());
        match op {
            Op::Skill(name) => {
                attempt.skill = Some(name).filter(|it| attempt.skill.as_ref() != Some(it))
            }
            Op::Hindered => attempt.hindered ^= true,
            Op::Battle => attempt.battle ^= true,
            Op::Against(foe) => {
                attempt.against = Some(foe).filter(|&it| attempt.against != Some(it))
            }
            Op::Aid(aid) => {
                let was_there = attempt.aid.contains(&aid);
                attempt.aid.retain(|it| !takes_the_place_of(&aid, it));
                attempt.aid.extend((!was_there).then_some(aid));
            }
            Op::Severity(new) if has_own_words => attempt.severity = Some(new),
            Op::Severity(new) => {
                (attempt.risking, attempt.severity) =
                    ((new != Severity::Other).then(|| Name::fixed(new.word())), None)
            }
            Op::Risking(words, _) if attempt.risking.as_ref() == Some(&words) => {
                attempt.risking = None
            }
            Op::Risking(words, poser) => {
                // A severity that was picked first stands, unless these words name their own.
                let was_picked = poser.is_none() || !has_own_words || attempt.severity.is_some();
                let is_kept = was_picked
                    && severity != Severity::Other
                    && Severity::of(Some(&words)) == Severity::Other;
                (attempt.risking, attempt.severity, attempt.against) =
                    (Some(words), is_kept.then_some(severity), poser.or(attempt.against));
            }
            Op::AskWords => {
                return Step::Ask(
                    "What is at stake?",
                    Form::typed("risking", Typing::Line, [], |typed, _| {
                        Ok(Op::Risking(Name::new(typed)?, None))
                    }),
                );
            }
            Op::AskAlly => return Step::Ask("Who helps, and shares the risk?", self.allies(view)),
            Op::AskFunction(ship) => {
                return Step::Ask("Which function helps?", ask_aid(ship, view).map(view, Op::Aid));
            }
            Op::AskOpponent => {
                return Step::Ask(
                    "Against whom?",
                    Form::choose(
                        "opponent",
                        people(view, |it| !it.role().is_open() && it.is_active()),
                    )
                    .map(view, Op::Against),
                );
            }
            Op::Announce => return Step::Submit(Action::Warn(attempt.clone()).into()),
        }
        Step::Done
    }

    fn forecast(&self, view: &View, _: &[Typed; 2]) -> Option<Forecast> {
        forecast(view, &self.0)
    }

    fn advice(&self, view: &View, _: &[Typed; 2]) -> Option<String> {
        let risk = Risk::new(&self.0, &view.cast).ok()?;
        let masked = risk.posed_by.and_then(|it| view.cast.get(it)).filter(|it| it.profile.hidden);
        let hindering = Some(burdens(xx24::member(&view.cast, risk.who).ok()?))
            .filter(|it| !it.is_empty() && !self.0.hindered);
        let advice = [
            risk.odds()
                .success
                .is_impossible()
                .then(|| "Success is impossible without help.".to_owned()),
            hindering.map(|it| format!("May hinder (-): {}.", it.join(", "))),
            masked.map(|it| {
                format!("{} is hidden, so players see the harm, from Someone.", it.name())
            }),
        ];
        Some(advice.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
    }

    fn involved(&self) -> Vec<Id> {
        self.0.against.into_iter().collect()
    }

    fn finish(
        &self,
        _: &View,
        typed: &[Typed; 2],
    ) -> Result<(&'static str, rules::Action), String> {
        let faces = Some(typed[0].numbers()).filter(|it| !it.is_empty());
        Ok(("roll", Action::Risk(self.0.clone(), faces).into()))
    }

    fn lesson(&self, _: &View) -> String {
        let lesson = match (&self.0.skill, self.severity()) {
            (None, Severity::Other) => {
                "A key ticks what is beside it. Pick a skill that fits, by its letter."
            }
            (_, Severity::Other) => "Press ! to put injury at stake, and watch the odds.",
            _ => "Enter rolls. For a real die, type its face first.",
        };
        lesson.to_owned()
    }
}

/// Circumstances, an item or the ship help once between them, and so does each ally and each die.
fn takes_the_place_of(new: &Aid, old: &Aid) -> bool {
    match (new, old) {
        (Aid::Help(_) | Aid::Function(..), Aid::Help(_) | Aid::Function(..)) => true,
        (Aid::Ally { who: new, .. }, Aid::Ally { who: old, .. }) => new == old,
        _ => new == old,
    }
}

fn die_words(view: &View, roller: Id, die: &RiskDie) -> String {
    let basis = match &die.basis {
        Basis::Skill(name) | Basis::Help(Some(name)) => name,
        Basis::Function(_, name) | Basis::PackDie(name) => name,
        Basis::Help(None) => "help",
        Basis::Unskilled => "unskilled",
        Basis::Hindered => "hindered",
    };
    let ally = die.who.filter(|&who| who != roller).and_then(|who| view.cast.get(who));
    format!(
        "{basis} {}{}",
        die.die,
        ally.map(|it| format!(" from {}", view.short_name(it.name(), true))).unwrap_or_default()
    )
}
