//! The charges in words and tables, for the page's renderer.

mod figures;
mod overview;
mod statement;
mod working;
mod year;

pub use overview::{
    PERIOD_BREAKEVEN, about_the_cost, headline, key_figures, part_of_month, what_is_missing,
};
pub use statement::statement;
pub use working::{account, method, rents};
pub use year::{by_group, closed_month, trend};

use crate::{Charges, Papers, Warning};
pub use figures::{amount, hours, hundredths, output, price, share};

impl Charges {
    /// What the rate is for.
    pub fn hour(&self) -> &'static str {
        if self.is_weighted() {
            "weighted GPU-hour"
        } else {
            "GPU-hour"
        }
    }
}

impl Papers {
    /// All that goes on a statement, in the ledger and in the workbook.
    pub fn warnings(&self) -> Vec<Warning> {
        let differs = self.differs_from_closed.then(|| {
            let month = self.charges.period.month.name();
            Warning::new(match self.year.months.last().is_some_and(|it| it.is_closed) {
                true => format!("{month} was closed with other figures. Those count in the year to date."),
                false => format!(
                    "{month} was closed in another currency. The year to date is in {}, and leaves those figures out.",
                    self.year.currency
                ),
            })
        });
        self.charges
            .warnings
            .iter()
            .cloned()
            .chain(differs)
            .collect()
    }

    pub fn file_name(&self, extension: &str) -> String {
        format!("gpu-charges-{}.{extension}", self.charges.period.month.id())
    }
}
