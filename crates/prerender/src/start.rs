//! The start page, in the markup that `src/start` draws.

use calculators::listing::{Asker, FLEET};
use calculators::start::{Answer, START, words};
use document::embedding::escaped;
use document::{Host, State, View};
use formula::InputRef;
use model::catalogue::Catalogue;
use model::scenario::Scenario;

use crate::text::html;

pub fn page(host: &Host, state: &State, catalogue: &Catalogue) -> String {
    let [drop, private] = words::DROP;
    format!(
        "<div class=\"start\"><h1>{}</h1><section class=\"card ask\">{}{}</section>\
         <nav class=\"questions\" aria-label=\"More questions\">{}</nav>\
         <a class=\"drop\" href=\"#/import\"><b>{drop}</b>{private}</a></div>",
        words::TITLE,
        sentence(&state.scenario(), catalogue),
        reply(state),
        Asker::ALL
            .map(|asker| questions(host, state, asker))
            .concat(),
    )
}

fn sentence(scenario: &Scenario, catalogue: &Catalogue) -> String {
    let (fleet, calculator) = &*START;
    let blank = |handle: InputRef| {
        let input = scenario.input(handle);
        format!(
            "<label><span class=\"unseen\">{}</span>\
             <input type=\"text\" name=\"{}\" value=\"{}\" inputmode=\"decimal\" autocomplete=\"off\"></label>",
            input.label, input.id, scenario[handle].value
        )
    };
    let choice = &calculator.choices[0];
    let options = catalogue.gpus.iter().map(|gpu| {
        let is_chosen = scenario.choice(choice.id) == Some(&gpu.id);
        let selected = if is_chosen { " selected" } else { "" };
        format!(
            "<option value=\"{}\"{selected}>{}</option>",
            escaped(&gpu.id),
            escaped(&gpu.name)
        )
    });
    let [we_need, and_work, of_the_time] = words::SENTENCE;
    format!(
        "<p class=\"sentence\">{we_need}{} <label class=\"control\"><span>{}</span>\
         <select name=\"{}\">{}</select></label>{and_work}<span class=\"whole\">{}%</span>{of_the_time}</p>",
        blank(fleet.cost.gpus),
        choice.label,
        choice.id,
        options.collect::<String>(),
        blank(fleet.in_use),
    )
}

fn reply(state: &State) -> String {
    let answer = Answer::new(&state.scenario());
    let figures = answer.figures.iter().map(|figure| {
        let (label, value) = (html(&figure.label), html(&figure.value));
        format!("<div><dt>{label}</dt><dd>{value}</dd><dd class=\"note\"></dd></div>")
    });
    let link = |view: View| escaped(&state.href_of(&FLEET, &view.among(&Vec::new())));
    let [credit, site, licence] = model::catalogue::RENTS_CREDIT;
    format!(
        "<div id=\"verdict\"><p class=\"verdict\" data-verdict=\"{}\">{}</p></div>\
         <div class=\"stack\"><p>{}</p><dl class=\"figures\">{}</dl>\
         <div class=\"row\"><a class=\"button primary\" href=\"{}\">{}</a><a class=\"button\" href=\"{}\">{}</a></div>\
         <p class=\"note\">{} {credit}<a href=\"https://{site}\" target=\"_blank\">{site}</a>{licence}</p>\
         <p class=\"note\">{}</p></div>",
        if answer.yes { "yes" } else { "no" },
        html(&answer.headline),
        html(&answer.detail),
        figures.collect::<String>(),
        link(View::Overview),
        words::OWN_PRICES,
        link(View::Memo),
        words::MEMO,
        html(&answer.assumes),
        html(&answer.if_already_owned),
    )
}

fn questions(host: &Host, state: &State, asker: Asker) -> String {
    let asked = host
        .menu
        .iter()
        .filter(|listing| listing.asker == Some(asker));
    let links = asked.map(|listing| {
        format!(
            "<a data-question=\"{}\" href=\"{}\"><b>{}</b> {}</a>",
            listing.id,
            escaped(&state.href_of(listing, &Vec::new())),
            escaped(listing.question),
            escaped(listing.summary),
        )
    });
    format!(
        "<section><h2>{}</h2>{}</section>",
        asker.heading(),
        links.collect::<String>()
    )
}
