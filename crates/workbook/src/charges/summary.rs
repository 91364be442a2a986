//! The Summary sheet: the terms, which may be typed over, and what they come to.

use charges::report::{PERIOD_BREAKEVEN, part_of_month};
use charges::rounding::money;
use charges::{Papers, Policy};
use formula::Unit::{self, Number, Percent, Price, Switch};

use super::rounding::{CENTRE_ROW, SUBSIDY_ROW};
use crate::Notation;
use crate::cell::{Look, live, live_words, note, number, words};
use crate::sheet::{Sheet, Written};

const TOO_FEW: &str =
    "The groups held more hours than the fleet has. Check the GPUs on the Types sheet.";
const ADDS_UP: &str = "The charges, the subsidy and the centre’s part add up to the cost.";

pub fn sheet(papers: &Papers, notation: &Notation) -> Written<Sheet> {
    let charges = &papers.charges;
    let mut sheet = Sheet::new("Summary", &[36.0, 18.0, 62.0], notation)?;
    let about = format!(
        "By {}, from {}. Amounts are in {}. Type over the yellow cells here and on the Types sheet, and every charge follows.",
        charges.by.name, charges.files, charges.currency
    );
    sheet.introduce(&super::title(papers), &about)?;
    if let Some(part) = part_of_month(&charges.period) {
        sheet.passage(
            &part.written(&|figure| notation.write(figure)),
            Look::Strong,
        )?;
    }
    for warning in papers.warnings() {
        sheet.passage(&warning.words, Look::Warning)?;
    }
    terms(&mut sheet, papers)?;
    sheet.row += 1;
    results(&mut sheet, papers)?;
    Ok(sheet)
}

#[rustfmt::skip]
fn terms(sheet: &mut Sheet, Papers { charges, bill, .. }: &Papers) -> Written {
    let is_fixed = matches!(charges.policy, Policy::Fixed(_));
    let terms: [(&str, &str, f64, Unit, &str); 6] = [
        ("period_cost", "Cost of the period", money(bill.cost), Price, "For the period shown, whole month or not"),
        ("subsidy", "Subsidy", charges.subsidy, Percent, "The share of the cost that the centre pays"),
        ("centre_keeps_idle", "The centre keeps idle hours", f64::from(charges.policy == Policy::Centre), Switch, "1 if it does, and 0 if the groups share them"),
        ("rate_is_fixed", "The rate is fixed", f64::from(is_fixed), Switch, "1 to charge the rate below, and 0 to recover the cost exactly"),
        ("charge_rate", "Fixed rate", if is_fixed { bill.rate } else { 0.0 }, Price, "Per weighted GPU-hour"),
        ("period_hours", "Hours in the period", charges.period.hours, Number, "For one GPU"),
    ];
    sheet.topic("Terms")?;
    for (id, label, value, unit, help) in terms {
        sheet.line([words(label), number(value, unit).look(Look::Input).named(format!("in_{id}")), note(help)])?;
    }
    Ok(())
}

#[rustfmt::skip]
fn results(sheet: &mut Sheet, Papers { charges, bill, .. }: &Papers) -> Written {
    let used = charges.total(|group| group.weighted);
    let paid = charges.weighted_hours_paid_for().unwrap_or(0.0);
    let [subsidy, centre] = [SUBSIDY_ROW, CENTRE_ROW].map(|row| format!("Rounding!F{row}/100"));
    let results: [(&str, &str, &str, f64, Unit, &str); 9] = [
        ("to_recover", "To recover", "in_period_cost*(1-in_subsidy)", bill.to_recover, Price, "The cost, less the subsidy"),
        ("hours_used", "Weighted GPU-hours held", "all_weighted_hours", used, Number, "From the Hours sheet"),
        ("hours_paid", "Weighted GPU-hours paid for", "weighted_gpus*in_period_hours", paid, Number, "From the Types sheet. Needed only if the centre keeps idle hours"),
        ("hours_base", "Hours that share the cost", "IF(AND(in_centre_keeps_idle=1,in_rate_is_fixed=0),MAX(out_hours_paid,out_hours_used),out_hours_used)", bill.base, Number, "Those paid for if the centre keeps idle hours, and else those held"),
        ("rate", "Rate", "IF(in_rate_is_fixed=1,in_charge_rate,IF(out_hours_base=0,0,out_to_recover/out_hours_base))", bill.rate, Number, "Per weighted GPU-hour, unrounded"),
        ("charged", "Charged to the groups", "all_charges", money(bill.charged()), Price, "From the Charges sheet"),
        ("subsidy_amount", "Subsidy", &subsidy, money(bill.subsidy), Price, "To the cent"),
        ("centre", "The centre’s part", &centre, money(bill.centre), Price, "Idle hours or, at a fixed rate, what is not recovered. Below zero, more is"),
        ("period_breakeven_rate", PERIOD_BREAKEVEN, "IF(out_hours_used=0,0,out_to_recover/out_hours_used)", if used > 0.0 { bill.to_recover / used } else { 0.0 }, Number, "At this period’s cost and use alone. The year’s other months are not in it"),
    ];
    sheet.topic("Results")?;
    for (id, label, formula, value, unit, help) in results {
        sheet.line([words(label), live(formula, value, unit).named(format!("out_{id}")), note(help)])?;
    }
    let check = format!(
        "IF(AND(in_centre_keeps_idle=1,in_rate_is_fixed=0,out_hours_used>1.000001*out_hours_paid),\"{TOO_FEW}\",\
         IF(ABS(out_charged+out_subsidy_amount+out_centre-in_period_cost)<0.006,\"{ADDS_UP}\",\"The parts do not add up to the cost.\"))"
    );
    sheet.row += 1;
    sheet.paragraph(live_words(check, ADDS_UP).look(Look::Strong).named("out_check"))
}
