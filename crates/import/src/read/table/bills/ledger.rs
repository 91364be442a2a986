//! A bill's charges as they are read, whatever its format, until they are closed into one currency and one period.

use std::collections::HashSet;
use std::rc::Rc;

use crate::account::{Account, Quote, Reason};
use crate::doubt::Topic;
use crate::form::{Form, Trust};
use crate::problem::{Cause, Stop, excerpt};
use crate::records::{Bill, Charge};

const OTHER_CURRENCY: Reason = Reason::doubtful("rows in another currency");
const DATED_OUTSIDE: Reason =
    Reason::doubtful("rows dated outside the period that you set").reversible();
const MAX_CURRENCIES: usize = 50;

pub fn choose_side(form: &mut Form, paid: bool, trust: Trust) -> bool {
    let options = [
        (false, "earned", "What we billed our customers"),
        (true, "paid", "A bill that we paid"),
    ];
    form.choose("side", "Whose money is this?", &options, paid, trust)
}

/// A charge that the account holds as used.
pub struct Booked {
    pub charge: Charge,
    pub currency: Option<[u8; 3]>,
    pub quote: Quote,
}

#[derive(Default)]
pub struct Ledger {
    pub rows: Vec<Booked>,
    tiers: HashSet<Rc<str>>,
}

impl Ledger {
    pub fn tier(&mut self, name: &str) -> Rc<str> {
        let words: Vec<_> = name.split_whitespace().collect();
        let name = words.join(" ").to_lowercase();
        self.tiers.get(name.as_str()).cloned().unwrap_or_else(|| {
            let tier = Rc::<str>::from(name);
            self.tiers.insert(tier.clone());
            tier
        })
    }

    /// Leaves out each row for which `reason` gives one, by its position and itself.
    pub fn withdraw(
        &mut self,
        form: &Form,
        account: &mut Account,
        reason: impl Fn(usize, &Booked) -> Option<&'static Reason>,
    ) {
        let mut position = 0;
        self.rows.retain(|row| {
            let reason = reason(position, row).filter(|it| form.leaves_out(it, row.quote.line));
            position += 1;
            if let Some(reason) = reason {
                account.withdraw(reason, Some(row.charge.amount), row.quote.clone());
            }
            reason.is_none()
        });
    }

    pub fn close(
        mut self,
        paid: bool,
        form: &mut Form,
        account: &mut Account,
    ) -> Result<Bill, Stop> {
        let currency = self.choose_currency(form)?;
        self.withdraw(form, account, |_, row| {
            let is_other = row
                .currency
                .zip(currency)
                .is_some_and(|(its, kept)| its != kept);
            is_other.then_some(&OTHER_CURRENCY)
        });
        let period = form.period(if paid { Topic::Costs } else { Topic::Sales });
        let is_inside = |row: &Booked| Some(period?.holds(row.charge.date?));
        // With no date inside it, the dates are those of invoices sent after the period.
        if self.rows.iter().any(|row| is_inside(row) == Some(true)) {
            self.withdraw(form, account, |_, row| {
                (is_inside(row) == Some(false)).then_some(&DATED_OUTSIDE)
            });
        }
        let charges: Vec<_> = self.rows.into_iter().map(|row| row.charge).collect();
        if !charges.is_empty() && charges.iter().all(|charge| charge.gpu_hours <= 0.0) {
            return Err(Cause::NoGpuCharges.into());
        }
        Ok(Bill {
            paid,
            currency: currency.map(|code| excerpt(&code)),
            charges,
            invoiced: None,
            shape: 0,
        })
    }

    /// The user picks one if there are several.
    fn choose_currency(&self, form: &mut Form) -> Result<Option<[u8; 3]>, Stop> {
        let mut codes = Vec::new();
        let priced = self.rows.iter().filter(|row| row.charge.amount != 0.0);
        for code in priced.filter_map(|row| row.currency) {
            if codes.len() < MAX_CURRENCIES && !codes.contains(&code) {
                codes.push(code);
            }
        }
        if codes.len() < 2 {
            return Ok(codes.pop());
        }
        let names: Vec<_> = codes.iter().map(|code| excerpt(code)).collect();
        let named = codes.iter().zip(&names);
        let options: Vec<_> = named
            .map(|(&code, name)| (code, name.as_str(), name.as_str()))
            .collect();
        let label = "Which currency's rows should count?";
        let chosen = form.choose("currency", label, &options, codes[0], Trust::Doubtful);
        form.confirm(&format!(
            "The file mixes currencies ({}), and they are never summed.",
            names.join(", ")
        ))?;
        Ok(Some(chosen))
    }
}
