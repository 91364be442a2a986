//! All that the user has said about charges, and the closed months. The document keeps it as JSON.

use model::scenario::Currency;
use serde::{Deserialize, Serialize};

use crate::{Closed, Fleet, Group, Line, Month, Period, Setting, Standing};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Books {
    version: u32,
    /// The id of the grouping. Empty for the files' usual one.
    pub by: String,
    /// Fixed by the first amount, so that a fresh browser reads it alike. Until then it is the fleet's.
    pub currency: Option<String>,
    /// In %.
    pub subsidy: Option<f64>,
    pub idle: Idle,
    pub charge_rate: Option<f64>,
    pub fleet_size: Option<f64>,
    /// The months from January to the start of the financial year.
    pub year_offset: u32,
    pub(crate) costs: Vec<TypedCost>,
    pub(crate) gpu_types: Vec<TypeSettings>,
    names: Vec<Rename>,
    /// In order, and one at most for a month and a grouping.
    pub(crate) closed: Vec<Closed>,
    /// Other figures for months that are closed, until the user says which stand.
    pub(crate) rivals: Vec<Closed>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Idle {
    #[default]
    Shared,
    Centre,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TypedCost {
    pub month: Month,
    pub amount: f64,
    /// The share of the month that the period was when it was typed.
    pub share: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TypeSettings {
    pub name: String,
    /// The id of the catalogue's GPU, where the user has picked it.
    pub gpu: Option<String>,
    pub weight: Option<f64>,
    pub count: Option<f64>,
    pub rent: Option<f64>,
}

/// Groups that are given the same name are merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rename {
    by: String,
    from: String,
    to: String,
}

impl Default for Books {
    fn default() -> Self {
        Self {
            version: VERSION,
            by: String::new(),
            currency: None,
            subsidy: None,
            idle: Idle::Shared,
            charge_rate: None,
            fleet_size: None,
            year_offset: 0,
            costs: Vec::new(),
            gpu_types: Vec::new(),
            names: Vec::new(),
            closed: Vec::new(),
            rivals: Vec::new(),
        }
    }
}

impl Books {
    /// Whether what was stored or saved is of this version, within its limits, and adds up.
    pub fn is_sound(&self) -> bool {
        let fits = |setting: Setting, value: Option<f64>| {
            value.is_none_or(|value| setting.input().check(value).is_ok())
        };
        let is_sound_type = |it: &TypeSettings| {
            fits(Setting::Weight(String::new()), it.weight)
                && fits(Setting::Count(String::new()), it.count)
                && fits(Setting::Rent(String::new()), it.rent)
        };
        let is_sound_cost = |it: &TypedCost| fits(Setting::Cost, Some(it.amount));
        let is_code = |code: &String| Currency::parse(code).is_some();
        self.version == VERSION
            && self.year_offset < 12
            && self.currency.iter().all(is_code)
            && fits(Setting::Subsidy, self.subsidy)
            && fits(Setting::Rate, self.charge_rate)
            && fits(Setting::FleetSize, self.fleet_size)
            && self.costs.iter().all(is_sound_cost)
            && self.gpu_types.iter().all(is_sound_type)
            && self.closed.iter().chain(&self.rivals).all(Closed::is_sound)
            && self.closed.is_sorted_by(|a, b| a.key() < b.key())
    }

    pub fn currency_beside<'a>(&'a self, fleet: &'a Fleet) -> &'a str {
        self.currency.as_ref().unwrap_or(&fleet.currency)
    }

    /// What the group with this name in the files is now called.
    pub fn name_of<'a>(&'a self, by: &str, group: &'a str) -> &'a str {
        let renamed = self.names.iter().find(|it| it.from == group && it.by == by);
        renamed.map_or(group, |rename| &rename.to)
    }

    /// A closed line follows a rename or a merge. It cannot follow a split, since only its total was kept.
    pub(crate) fn present_name<'a>(&'a self, by: &str, line: &'a Line) -> &'a str {
        let mut names = line.members().iter().map(|member| self.name_of(by, member));
        let first = names.next();
        first
            .filter(|first| names.all(|name| name == *first))
            .unwrap_or(&line.name)
    }

    /// A name that another group has merges the two. No name gives each member its own back.
    pub fn rename(&mut self, by: &str, group: &Group, to: &str) {
        let of_other_months = self
            .names
            .iter()
            .filter(|it| it.by == by && it.to == group.name);
        let mut members: Vec<_> = of_other_months.map(|it| it.from.clone()).collect();
        members.extend_from_slice(&group.members);
        for member in members {
            self.set_name(Rename {
                by: by.into(),
                from: member,
                to: to.trim().into(),
            });
        }
    }

    fn set_name(&mut self, new: Rename) {
        self.names
            .retain(|it| it.from != new.from || it.by != new.by);
        if !new.to.is_empty() && new.to != new.from {
            self.names.push(new);
        }
    }

    /// Takes in a saved file's books. Their settings win, and no closed month is lost from either.
    pub fn take_in(&mut self, saved: Self) {
        let own = std::mem::replace(self, saved);
        let names = std::mem::replace(&mut self.names, own.names);
        names.into_iter().for_each(|name| self.set_name(name));
        self.currency = self.currency.take().or(own.currency.clone());
        let has_same_money = self.currency == own.currency;
        for cost in own.costs.into_iter().filter(|_| has_same_money) {
            if self.costs.iter().all(|it| it.month != cost.month) {
                self.costs.push(cost);
            }
        }
        for settings in own.gpu_types {
            if self.gpu_type(&settings.name).is_none() {
                self.gpu_types.push(settings);
            }
        }
        let closed = std::mem::replace(&mut self.closed, own.closed);
        let rivals = std::mem::replace(&mut self.rivals, own.rivals);
        for month in closed.into_iter().chain(rivals) {
            if !self
                .closed_like(&month)
                .is_some_and(|it| self.agree(it, &month))
            {
                self.close(month);
            }
        }
    }
}

/// The numbers that were typed.
impl Books {
    pub fn typed(&self, setting: &Setting, period: &Period) -> Option<f64> {
        match setting {
            Setting::Cost => Some(
                self.costs
                    .iter()
                    .find(|it| it.month == period.month)?
                    .amount,
            ),
            Setting::Subsidy => self.subsidy,
            Setting::Rate => self.charge_rate,
            Setting::FleetSize => self.fleet_size,
            Setting::Weight(name) => self.gpu_type(name)?.weight,
            Setting::Count(name) => self.gpu_type(name)?.count,
            Setting::Rent(name) => self.gpu_type(name)?.rent,
        }
    }

    /// The value has passed its input's check. With none, the setting is as if it was never typed.
    pub fn set(&mut self, setting: &Setting, period: &Period, value: Option<f64>) {
        match setting {
            Setting::Cost => {
                self.costs.retain(|it| it.month != period.month);
                self.costs.extend(value.map(|amount| TypedCost {
                    month: period.month,
                    amount,
                    share: period.share_of_month(),
                }));
            }
            Setting::Subsidy => self.subsidy = value,
            Setting::Rate => self.charge_rate = value,
            Setting::FleetSize => self.fleet_size = value,
            Setting::Weight(name) => self.gpu_type_mut(name).weight = value,
            Setting::Count(name) => self.gpu_type_mut(name).count = value,
            Setting::Rent(name) => self.gpu_type_mut(name).rent = value,
        }
    }

    /// Says which of the catalogue's GPUs a type is.
    pub fn identify(&mut self, gpu_type: &str, gpu: &str) {
        self.gpu_type_mut(gpu_type).gpu = Some(gpu.into());
    }

    pub(crate) fn gpu_type(&self, name: &str) -> Option<&TypeSettings> {
        self.gpu_types.iter().find(|it| it.name == name)
    }

    fn gpu_type_mut(&mut self, name: &str) -> &mut TypeSettings {
        let place = self.gpu_types.iter().position(|it| it.name == name);
        let place = place.unwrap_or_else(|| {
            self.gpu_types.push(TypeSettings {
                name: name.into(),
                ..TypeSettings::default()
            });
            self.gpu_types.len() - 1
        });
        &mut self.gpu_types[place]
    }
}

/// The closed months.
impl Books {
    pub fn closed(&self) -> &[Closed] {
        &self.closed
    }

    pub(crate) fn closed_like(&self, month: &Closed) -> Option<&Closed> {
        self.closed.iter().find(|it| it.key() == month.key())
    }

    fn agree(&self, one: &Closed, other: &Closed) -> bool {
        one.agrees_with(other, |line| self.present_name(&one.by.id, line))
    }

    pub fn standing(&self, month: &Closed) -> Standing {
        match self.closed_like(month) {
            None => Standing::Open,
            Some(closed) if self.agree(closed, month) => Standing::Closed,
            Some(_) => Standing::ClosedWithOtherFigures,
        }
    }

    /// A month that is closed already stays as it is, and raises a [`Books::question`].
    pub fn close(&mut self, month: Closed) {
        self.currency.get_or_insert_with(|| month.currency.clone());
        if self.closed_like(&month).is_none() {
            let place = self.closed.partition_point(|it| it.key() < month.key());
            self.closed.insert(place, month);
        } else if !self.rivals.iter().any(|it| self.agree(it, &month)) {
            self.rivals.push(month);
        }
    }

    /// The first month that was closed twice: the figures that stand for now, and the others.
    pub fn question(&self) -> Option<(&Closed, &Closed)> {
        self.rivals
            .iter()
            .find_map(|rival| Some((self.closed_like(rival)?, rival)))
    }

    pub fn answer(&mut self, the_others_stand: bool) {
        let Some(rival) = self.question().map(|(_, rival)| rival.clone()) else {
            return;
        };
        self.rivals.retain(|other| *other != rival);
        if the_others_stand {
            self.closed.retain(|it| it.key() != rival.key());
            self.close(rival);
        }
    }

    pub fn reopen(&mut self, month: Month, by: &str) {
        self.closed.retain(|it| it.key() != (month, by));
        self.rivals.retain(|it| it.key() != (month, by));
    }
}
