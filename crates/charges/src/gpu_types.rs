//! Each type of GPU: what its hours weigh, how many were paid for, and what one rents for.

use model::catalogue::Catalogue;
use serde::{Deserialize, Serialize};

use crate::rent::{Rent, RentSource};
use crate::{Books, Fleet, Period};

const CATALOGUE_CURRENCY: &str = "USD";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GpuType {
    /// As the files write it. Empty where they name none.
    pub name: String,
    pub hours: f64,
    pub weight: f64,
    /// Typed or measured.
    pub count: Option<f64>,
    /// Its id and its price in the catalogue.
    pub listed: Option<(String, f64)>,
    pub rent: Option<Rent>,
}

impl GpuType {
    /// The most used first.
    pub(crate) fn all(
        period: &Period,
        books: &Books,
        fleet: &Fleet,
        catalogue: &Catalogue,
    ) -> Vec<Self> {
        let of_cards = period.cards.iter().map(|(name, _)| (name, 0.0));
        let mut types: Vec<Self> = Vec::new();
        for (name, hours) in period
            .held
            .iter()
            .map(|it| (&it.gpu_type, it.hours))
            .chain(of_cards)
        {
            match types.iter_mut().find(|it| it.name == *name) {
                Some(known) => known.hours += hours,
                None => types.push(Self {
                    hours,
                    ..Self::new(name, period, books, fleet, catalogue)
                }),
            }
        }
        types.sort_by(|a, b| b.hours.total_cmp(&a.hours));
        types
    }

    fn new(
        name: &str,
        period: &Period,
        books: &Books,
        fleet: &Fleet,
        catalogue: &Catalogue,
    ) -> Self {
        let said = books.gpu_type(name).cloned().unwrap_or_default();
        let listed = match &said.gpu {
            Some(id) => catalogue.gpu(id),
            None => catalogue.gpu_named(name),
        };
        let currency = books.currency_beside(fleet);
        let is_as_the_fleet = currency == fleet.currency;
        let dollar = match currency {
            CATALOGUE_CURRENCY => Some(1.0),
            _ => fleet.exchange_rate.filter(|_| is_as_the_fleet),
        };
        let typed = said.rent.map(|rate| Rent {
            rate,
            account: "as typed".into(),
            source: RentSource::Own,
        });
        let published = listed.zip(dollar).map(|(gpu, dollar)| Rent {
            rate: gpu.rent.value * dollar,
            account: gpu.rent.account(),
            source: RentSource::Catalogue,
        });
        // The fleet has one rent, which says nothing of one type among several.
        let is_the_fleets = name.is_empty() || period.held.iter().all(|it| it.gpu_type == name);
        let of_fleet = (is_as_the_fleet && is_the_fleets).then(|| fleet.rent.clone());
        let seen = period.cards.iter().find(|(other, _)| other == name);
        Self {
            name: name.into(),
            hours: 0.0,
            weight: said.weight.unwrap_or(1.0),
            count: said.count.or(seen.map(|(_, count)| *count)),
            listed: listed.map(|gpu| (gpu.id.clone(), gpu.price.value)),
            rent: typed.or(published).or(of_fleet),
        }
    }

    /// An example's does not leave the page.
    pub fn has_a_real_rent(&self) -> bool {
        self.rent
            .iter()
            .any(|rent| rent.source != RentSource::Example)
    }

    pub fn label(&self) -> &str {
        if self.name.is_empty() {
            "GPUs of no stated type"
        } else {
            &self.name
        }
    }
}
