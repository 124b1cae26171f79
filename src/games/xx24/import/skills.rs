//! The skills that need no label.

pub fn is_skill(text: &str) -> bool {
    let srd = crate::games::xx24::pack::Fields::srd();
    let options = srd.steps.iter().flat_map(|it| &it.options);
    let special = options.flat_map(|it| &it.skills.0).map(|skill| &skill.name);
    srd.skills.iter().chain(special).any(|skill| skill.eq_ignore_ascii_case(text))
}
