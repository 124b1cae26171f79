//! What stands around the actions: how long, when, how often, on what condition, and the fiction.
//!
//! Invariant: fiction holds no word of the rules. Unless it follows a price alone, it holds nothing
//! that could be a duration or a limit.

use super::{
    cursor::Cursor,
    nouns::{Held, Noun},
    words::Word,
};
use crate::games::cortex::rules::{Duration, Slot, Target, Timing, Traits, UnnamedDie, Which};

pub const CONDITIONS: &str = "when|whenever|if|while|whilst|after|before|upon|provided|should|\
    where|once; each|every|any time; anytime; as|so long as; the first|next time; as you; in \
    any|a scene where|when";
/// What fiction may start with, besides a participle.
const PREPOSITIONS: &str = "to|for|in|on|at|against|by|with|without|about|from|during|as|that|\
    which|you|of|into|over|through|under|among|around|aboard|inside|outside|near|within|because|\
    so|such|like|since|via|toward|towards|between|behind|amid|despite|due|thanks|out|alone|made|\
    built|born|drawn|tied";
/// What says that there is more to the rule than has been read.
const QUALIFIERS: &str = "until|each|every|per|rest|remainder|instead|unless|except|twice|\
    maximum|minimum|max|next|end|two|three|half|halve|equal|same|again|permanently|permanent|\
    cannot|can't|rating|size|rolls|actions|rounds|round|episode|session|everyone|everybody|all|\
    additional|extra|cost|costs";
const ROLLS: &str = "roll|action|attack|reroll|attempt|test|check";
const LIMITS: [(&str, Duration); 3] =
    [("scene", Duration::Scene), ("session", Duration::Session), ("episode", Duration::Episode)];

impl<'a> Cursor<'a> {
    pub fn duration(&mut self) -> Option<Duration> {
        self.attempt(|cursor| {
            let lasts = cursor.eat(",? that|which|it? lasts|last|lasting");
            let runs_through = cursor.eat(
                "for|through|during the? rest|remainder|duration|length of; \
                 until|till|through|to the? end of; until|throughout",
            );
            let is_for = runs_through || cursor.eat("for") || lasts;
            let is_loose = !is_for && cursor.eat("on|in|during");
            let is_this = cursor.sees("this; the|your|their|a? next|following");
            (is_for || is_loose || is_this).then_some(())?;
            // "Spoiling for a fight" is no span.
            let is_any = cursor.sees("a|an") && !runs_through;
            cursor.eat("the|this|that|your|their|a|an|one|1");
            cursor.eat("single|current|whole|entire|full|very");
            let is_next = cursor.eat("next|following");
            let span = cursor.attempt(|cursor| {
                cursor.attempt(Self::traits);
                cursor
                    .expect(ROLLS)
                    .map(|()| if is_next { Duration::NextRoll } else { Duration::Roll })
            });
            let span = span.or_else(|| match cursor.pick(&LIMITS) {
                // "in a scene" says where, and not for how long.
                _ if !is_for && !is_this => None,
                Some(Duration::Scene) if is_next && runs_through => Some(Duration::TwoScenes),
                Some(Duration::Scene) if is_next => Some(Duration::NextScene),
                Some(Duration::Scene) if cursor.eat("and the next one|scene?") => {
                    Some(Duration::TwoScenes)
                }
                Some(span) => Some(span).filter(|_| !is_next),
                None if !is_any && !is_next && cursor.eat("fight|brawl|battle|combat") => {
                    Some(Duration::Fight)
                }
                None => cursor.expect("timed action").map(|()| Duration::TimedAction),
            })?;
            cursor.eat("ends|only; is over");
            Some(span)
        })
    }

    /// "if you fail", "on a success", "afterward".
    pub fn timing(&mut self) -> Option<Timing> {
        let afterward = "afterward; after that|this|rolling; after you roll; after the|your|\
            that roll|action|reroll is? over|resolved|settled|done?; once|when the|your roll|\
            action is over|resolved|settled|done|complete|made; win or lose; succeed or fail; \
            either way; whether you win|succeed or lose|fail|not; whether or not you win|\
            succeed; regardless of the outcome|result";
        let timing = self.attempt(|cursor| {
            let timing = if cursor.eat(afterward) {
                Timing::Afterward
            } else if cursor.eat("otherwise; if not") {
                match cursor.referents.timing? {
                    Timing::OnWin => Timing::OnLoss,
                    Timing::OnLoss => Timing::OnWin,
                    _ => return None,
                }
            } else {
                cursor.outcome()?
            };
            (cursor.is_done() || cursor.sees(",|and|but|or|then") || cursor.could(Self::action))
                .then_some(timing)
        })?;
        self.referents.timing = Some(timing);
        Some(timing)
    }

    fn outcome(&mut self) -> Option<Timing> {
        self.expect("if|should|on|with|when|whenever")?;
        let (wins, losses) = (
            "succeed|succeeds|success|successful|win|wins|won|raise|works",
            "fail|fails|failed|failure|lose|loses|lost|loss|unsuccessful|miss|misses",
        );
        // What the other side wins, the user loses.
        if self.eat("your|the opponent|opposition|target|enemy|foe") {
            let timing = self.pick(&[
                ("wins|succeeds; raises the stakes; beats you", Timing::OnLoss),
                ("loses|fails", Timing::OnWin),
            ]);
            return timing.inspect(|_| _ = self.eat("the roll"));
        }
        let others = "you|you're|your|the|that|this|roll|rolls|action|attack|attempt|reroll|it|\
            it's|is|are|was|still|a|an|any|on|in|at|to|stakes|has|get|score|anyway|again|\
            results|do|does|not|don't|doesn't|isn't|extraordinary|jinx|jinxes|'s";
        let is_part = |it: &&Word| it.is(wins) || it.is(losses) || it.is(others);
        let mut said = &self.rest()[..self.rest().iter().take_while(is_part).count()];
        // What follows may be "you take…" or "the asset…".
        while let [before @ .., last] = said
            && last.is("you|your|the|that|this|a|an|any|on|in|at|to|get|'s")
        {
            said = before;
        }
        self.at += said.len();
        let has = |words| said.iter().any(|it| it.is(words));
        match (has("not|don't|doesn't|isn't"), has(wins), has(losses)) {
            (false, _, false) if has("extraordinary") => Some(Timing::OnExtraordinary),
            (false, false, false) if has("jinx|jinxes") => Some(Timing::OnJinx),
            _ if has("extraordinary|jinx|jinxes") => None,
            (false, _, true) | (true, true, false) => Some(Timing::OnLoss),
            (false, true, false) | (true, false, true) => Some(Timing::OnWin),
            _ => None,
        }
    }

    /// "if you fail a Fix roll in the dark", of which the GM judges all but the failing.
    pub fn result_of_a_roll(&mut self) -> Option<Timing> {
        self.expect("if|when|whenever you")?;
        let is_of_a_roll = self.rest().iter().take(6).any(|it| it.is("roll|action|check"));
        let is_plain = !self.rest().iter().any(|it| it.is("extraordinary|jinx"))
            && !self.sees("win|succeed|fail|lose or");
        self.pick(&[("succeed|win", Timing::OnWin), ("fail|lose", Timing::OnLoss)])
            .filter(|_| is_of_a_roll && is_plain)
    }

    /// Whether the sentence is for another case than the one before it.
    pub fn starts_another_case(&self) -> bool {
        let mut cursor = self.clone();
        cursor.eat("but|and|however ,?");
        let is_set_off = self.words.iter().any(|it| it.is(","));
        let ends_with_one = cursor.sees("step|double|gain|take")
            && (1..self.words.len())
                .any(|at| self.within(&self.words[at..]).sees("when|whenever|while"));
        let opens = cursor.starts_condition()
            || ends_with_one
            || cursor.sees("otherwise")
            || (is_set_off
                && cursor.sees("in|on|at|against|among|aboard|around|outside|alone|with|without"));
        opens
            && !cursor.sees("if|when you do; in return|exchange|doing")
            && !cursor.could(Self::timing)
            && !cursor.could(Self::duration)
    }

    /// "when…", or "against someone who…".
    pub fn starts_condition(&self) -> bool {
        self.sees(CONDITIONS)
            || self.could(|cursor| {
                cursor.expect("against").and_then(|()| cursor.person())?;
                cursor.expect("who|whose|with; that has|is")
            })
    }

    pub fn starts_fiction(&self) -> bool {
        let is_participle =
            |it: &Word| !it.is_capital && (it.text.ends_with("ing") || it.text.ends_with("ed"));
        let telling = "and describe|explain|tell|name|say|declare|narrate|reveal|announce";
        self.sees(PREPOSITIONS) || self.sees(telling) || self.peek().is_some_and(is_participle)
    }

    /// Whether these words can be passed over. After a price alone, whatever they promise is for
    /// the GM to give.
    pub fn is_fiction(&self, words: &'a [Word], follows_a_price: bool) -> bool {
        let is_a_span = words
            .iter()
            .skip_while(|it| !it.is("for"))
            .take(4)
            .any(|it| it.is("scene|scenes|turn|turns"));
        !has_rule(words)
            && (follows_a_price || !(is_a_span || words.iter().any(|it| it.is(QUALIFIERS))))
    }

    /// Notes what a condition speaks of, as "it" or "their" may mean that.
    pub fn overhear(&mut self, condition: &'a [Word]) {
        let mut cursor = self.within(condition);
        let (mut bearer, mut held, mut traits) = (None, None, Vec::new());
        while let Some(word) = cursor.peek() {
            if let Some(it) = cursor.attempt(Self::held) {
                let which = it
                    .which
                    .filter(|it| matches!(it, Which::Named(_) | Which::Asked(Slot::Signature)));
                held = held.or(Some(Held {
                    which,
                    size: Default::default(),
                    whose: it.whose.or(bearer),
                    ..it
                }));
            } else if let Some(person) = cursor.person() {
                bearer = bearer.or(Some(person));
            } else if word.is_capital
                && let Some(named) = cursor
                    .attempt(|cursor| cursor.traits().filter(|it| matches!(it.1, Traits::OneOf(_))))
            {
                traits.push(named);
            } else {
                bearer = bearer.or(word.is("you").then_some(Target::Own));
                cursor.at += 1;
            }
        }
        let has = |words| condition.iter().any(|it| it.is(words));
        // "When an opponent gives you a Complication" is the user's.
        if let Some(held) = held.as_mut().filter(|_| has("gives|inflicts|causes|hands")) {
            held.whose = has("you").then_some(Target::Own).or(held.whose);
        }
        if let Some(held) = held.as_mut().filter(|_| has("give|inflict|cause|for|on")) {
            held.whose =
                cursor.referents.person.filter(|_| bearer == Some(Target::Own)).or(held.whose);
        }
        // What the user inflicts is someone else's, though nobody is named.
        if let Some(held) = held.as_mut().filter(|it| it.whose == Some(Target::Own))
            && condition.windows(2).any(|it| it[0].is("you") && it[1].is("inflict|impose|deal"))
            && !has("yourself")
        {
            held.whose = Some(Target::Foe);
        }
        let noun = match &traits[..] {
            _ if has("lend|loan|lending") => Some(Noun::Unnamed(Target::Own, UnnamedDie::Lent)),
            _ if has("lends|loans|borrow") => {
                Some(Noun::Unnamed(Target::Own, UnnamedDie::Borrowed))
            }
            // "It" could be either.
            _ if has("asset|assets") && has("complication|complications") => None,
            _ if held.is_some() => held.map(Noun::Held),
            [(_, traits)] => Some(Noun::Traits(bearer.unwrap_or_default(), traits.clone())),
            _ => None,
        };
        self.referents.nouns.extend(noun);
        self.referents.person = cursor.referents.person;
    }
}

pub fn has_rule(words: &[Word]) -> bool {
    let is_term = |pair: &[Word]| {
        (pair[0].is("step|steps|stepping") && pair[1].is("up|back|down|it"))
            || (pair[0].is("taken") && pair[1].is("out"))
            || (pair[0].is("a|one") && pair[1].is("beat|point"))
            || (pair[0].is("opportunity") && pair[0].is_capital)
            || (pair[1].is("opportunity") && pair[1].is_capital)
    };
    words.iter().any(Word::is_of_the_rules) || words.windows(2).any(is_term)
}

/// Whether a sentence orders its user to pay, and is no further offer.
pub fn is_a_price(words: &[Word]) -> bool {
    let has = |among| words.iter().any(|it| it.is(among));
    let buys_more = words.windows(2).any(|it| it[0].is("to") && !it[1].is("the|your|its|doom"));
    let costs = (has("take|suffer") && has("complication|stress|trauma"))
        || (has("add") && has("doom"))
        || has("shut|shutdown");
    costs && !buys_more && !has("may|can|not|don't|never|instead|they|their|opponent|target")
}

/// "Start each episode with…", "At the start of a scene, take…".
pub fn is_about_starting(words: &[Word]) -> bool {
    let start = words.iter().position(|it| it.is("start|starts|begin|begins|beginning|enter"));
    start.is_some_and(|at| {
        words[at..].iter().take(5).any(|it| it.is("episode|session|scene|play|game"))
    })
}

/// The sentence without its "once per scene", and that span.
pub fn without_limit(words: &[Word]) -> (Option<Duration>, Vec<Word>) {
    let Some((start, end, span)) = (0..words.len()).find_map(|at| limit_at(words, at)) else {
        return (None, words.to_vec());
    };
    let is_glue = |it: &&Word| it.is(",|but|only|usable");
    let start = start - words[..start].iter().rev().take_while(is_glue).count();
    let end = end + words[end..].iter().take_while(|it| start == 0 && it.is(",")).count();
    // "The first time each scene that…" goes on as a condition.
    let opening = if words[start].is("the") { &words[start..start + 3] } else { &[] };
    (Some(span), [&words[..start], opening, &words[end..]].concat())
}

pub fn starts_with_limit(words: &[Word]) -> bool {
    limit_at(words, 0).is_some()
}

/// Whether nothing is left but "You may use this trigger".
pub fn is_about_use(words: &[Word]) -> bool {
    words.iter().all(|it| {
        it.is(
            "you|may|can|only|use|do|this|so|trigger|it|be|used|works|activate|activated|done|is|,",
        )
    })
}

fn limit_at(words: &[Word], at: usize) -> Option<(usize, usize, Duration)> {
    let fits = |pattern: &[&str]| {
        let said = words.get(at..=at + pattern.len())?;
        pattern.iter().zip(said).all(|(wanted, word)| word.is(wanted)).then_some(())?;
        let (_, span) = LIMITS.into_iter().find(|(word, _)| said[pattern.len()].is(word))?;
        Some((at, at + said.len(), span))
    };
    let each = "per|a|an|each|every";
    fits(&["once", each])
        .or_else(|| fits(&["once", "in|during", each]))
        .or_else(|| fits(&["one", "time", each]))
        .or_else(|| fits(&["the", "first", "time", each]))
        .or_else(|| fits(&["the", "first", "time", "in", each]))
}
