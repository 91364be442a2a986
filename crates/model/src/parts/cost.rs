//! What the GPUs cost a year: one figure, or itemised.

use formula::Unit::{Count, Money, Months, Number, Percent, Price, Switch};
use formula::{
    Builder, Expr, Follows, Formula, Input, InputRef, Role, ValueRef, figure, say, text,
};

pub const HOURS_A_YEAR: f64 = 8760.0;
pub const HOURS_A_MONTH: f64 = HOURS_A_YEAR / 12.0;

/// The itemised defaults that differ between calculators.
pub struct CostExample {
    pub itemised: f64,
    pub price_per_gpu: f64,
    pub life_months: f64,
    pub kw_per_gpu: f64,
    pub staff_fte: f64,
    pub other_cost: f64,
}

/// The size of what is paid for.
#[derive(Clone, Copy)]
pub struct Hardware {
    pub gpus: InputRef,
    /// For each GPU, in the calculator's own period.
    pub hours: Option<InputRef>,
}

/// A calculator's own input for its whole cost.
pub enum OneFigure {
    /// For the whole fleet, paid so many times a year.
    Total(Input, f64),
    /// For each of these hours of each GPU.
    Hourly(Input, InputRef),
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub gpus: InputRef,
    pub hours: Option<InputRef>,
    pub itemised: InputRef,
    pub one_figure: InputRef,
    pub price_per_gpu: InputRef,
    pub life_months: InputRef,
    pub residual: InputRef,
    pub capital_rate: InputRef,
    pub kw_per_gpu: InputRef,
    pub staff_fte: InputRef,
    pub pue: InputRef,
    pub power_price: InputRef,
    pub other_cost: InputRef,
    pub month_discount: ValueRef,
    pub annuity: ValueRef,
    pub outlay: ValueRef,
    pub end_value: ValueRef,
    pub hardware_cost: ValueRef,
    pub power_cost: ValueRef,
    pub space_cost: ValueRef,
    pub people_cost: ValueRef,
    pub running: ValueRef,
    pub annual: ValueRef,
}

pub fn gpus(default: f64) -> Input {
    Input::new(Count, "gpus", "GPUs", default)
        .help("How many there are in all")
        .limits(1.0, 1e7)
        .usually_to((default * 4.0).max(8.0))
        .role(Role::Size)
}

pub fn yearly_hours() -> Input {
    Input::new(Number, "hours", "Paid hours", HOURS_A_YEAR)
        .help("For each GPU; a full year is 8,760")
        .suffix("/ year")
        .limits(0.0, 8784.0)
        .above_zero()
        .role(Role::Size)
}

impl OneFigure {
    /// The input, and the cost a year that it comes to.
    fn declare(self, b: &mut Builder, gpus: InputRef) -> (InputRef, Expr) {
        match self {
            Self::Hourly(input, hours) => {
                let hourly = input.declare(b);
                (hourly, hourly * gpus * hours)
            }
            Self::Total(input, times_a_year) => {
                let total = input.declare(b);
                b.follows(total, Follows::InProportion(gpus));
                b.aside(total, move |now| {
                    text!(
                        "{} per GPU",
                        figure(now.value(total) / now.value(gpus), Money)
                    )
                });
                let yearly = if times_a_year == 1.0 {
                    total.into()
                } else {
                    times_a_year * total
                };
                (total, yearly)
            }
        }
    }
}

/// The inputs of an itemised cost.
#[derive(Clone, Copy)]
pub struct CostLines {
    pub price_per_gpu: InputRef,
    pub life_months: InputRef,
    pub residual: InputRef,
    pub capital_rate: InputRef,
    pub kw_per_gpu: InputRef,
    pub pue: InputRef,
    pub power_price: InputRef,
    pub colo_per_gpu: InputRef,
    pub staff_fte: InputRef,
    pub staff_cost: InputRef,
    pub other_cost: InputRef,
}

impl CostLines {
    pub fn declare(b: &mut Builder, example: &CostExample) -> Self {
        let price_per_gpu = Input::new(
            Money,
            "price_per_gpu",
            "Price per GPU",
            example.price_per_gpu,
        )
        .help("Divide a server's quote, with set-up, by its GPUs")
        .declare(b);
        let life_months = Input::new(Months, "life_months", "Life", example.life_months)
            .help("How long you keep the hardware")
            .limits(1.0, 180.0)
            .declare(b);
        let residual = Input::new(Percent, "residual", "Value at the end", 0.0)
            .help("Share of the price that a sale returns")
            .declare(b);
        let capital_rate = Input::new(Percent, "capital_rate", "Cost of capital", 0.0)
            .help("What the money would earn elsewhere")
            .suffix("% / year")
            .usually_to(30.0)
            .declare(b);
        let kw_per_gpu = Input::new(Number, "kw_per_gpu", "Power per GPU", example.kw_per_gpu)
            .help("With its share of the server")
            .suffix("kW")
            .limits(0.0, 1000.0)
            .usually_to(4.0)
            .declare(b);
        let pue = Input::new(Number, "pue", "Cooling factor", 1.0)
            .help("PUE: the site's power over the servers'")
            .suffix("×")
            .limits(1.0, 10.0)
            .declare(b);
        let power_price = Input::new(Price, "power_price", "Power price", 0.15)
            .help("What the site pays for electricity")
            .suffix("/ kWh")
            .declare(b);
        let colo_per_gpu = Input::new(Money, "colo_per_gpu", "Space per GPU", 2400.0)
            .help("Rack space, in your hall or a rented one")
            .suffix("/ year")
            .declare(b);
        let staff_fte = Input::new(Number, "staff_fte", "Staff", example.staff_fte)
            .help("Full-time people who run the hardware")
            .suffix("FTE")
            .limits(0.0, 1e6)
            .usually_to((example.staff_fte * 3.0).max(1.0))
            .declare(b);
        let staff_cost = Input::new(Money, "staff_cost", "Cost per person", 180_000.0)
            .help("Salary with overheads")
            .suffix("/ year")
            .declare(b);
        let other_cost = Input::new(Money, "other_cost", "Other costs", example.other_cost)
            .help("Network, licences, insurance, spares")
            .suffix("/ year")
            .usually_to(50_000.0)
            .declare(b);
        Self {
            price_per_gpu,
            life_months,
            residual,
            capital_rate,
            kw_per_gpu,
            pue,
            power_price,
            colo_per_gpu,
            staff_fte,
            staff_cost,
            other_cost,
        }
    }

    /// What it costs to draw `kw` for so many hours, with its cooling.
    pub fn power(&self, kw: Expr, hours: f64) -> Expr {
        kw * self.pue * hours * self.power_price
    }

    pub fn staff_a_year(&self) -> Expr {
        self.staff_fte * self.staff_cost
    }

    /// The discount for one month, and the months of life with each discounted.
    pub fn declare_discounting(&self, b: &mut Builder) -> (ValueRef, ValueRef) {
        let month_discount = b
            .step(Number, "month_discount", "Discount for one month")
            .is((1.0 + self.capital_rate).power(Expr::from(-1.0) / 12.0));
        let annuity = b
            .step(Number, "annuity", "Discounted months of life")
            .is(month_discount.series(self.life_months));
        (month_discount, annuity)
    }
}

impl Cost {
    /// The lines that are for the whole fleet, and not for each GPU.
    pub fn totals(&self) -> [InputRef; 2] {
        [self.staff_fte, self.other_cost]
    }

    pub fn declare(
        b: &mut Builder,
        fleet: Hardware,
        one_figure: OneFigure,
        example: &CostExample,
    ) -> Self {
        let Hardware { gpus, hours } = fleet;
        let group = b.group("Cost");
        let itemised = Input::new(Switch, "itemised", "Itemise the cost", example.itemised)
            .help("Switching loses neither")
            .declare(b);
        let (one_figure, one_figure_a_year) = one_figure.declare(b, gpus);
        let inputs = CostLines::declare(b, example);
        let CostLines {
            price_per_gpu,
            life_months,
            residual,
            capital_rate,
            kw_per_gpu,
            pue,
            power_price,
            colo_per_gpu,
            staff_fte,
            other_cost,
            ..
        } = inputs;

        b.topic("Cost");
        let (month_discount, annuity) = inputs.declare_discounting(b);
        let outlay = b
            .step(Money, "outlay", "Purchase price")
            .is(itemised.select(gpus * price_per_gpu, 0.0));
        let end_value = b
            .step(Money, "end_value", "Sale at the end")
            .is(itemised.select(outlay * residual, 0.0));
        let hardware_cost = b
            .step(Money, "hardware_cost", "Hardware a year")
            .is(12.0 * (outlay - end_value * month_discount.power(life_months)) / annuity);
        let power_cost = b
            .step(Money, "power_cost", "Power a year")
            .is(inputs.power(gpus * kw_per_gpu, HOURS_A_YEAR));
        let space_cost = b
            .step(Money, "space_cost", "Space a year")
            .is(gpus * colo_per_gpu);
        let people_cost = b
            .step(Money, "people_cost", "Staff a year")
            .is(inputs.staff_a_year());
        let lines = power_cost + space_cost + people_cost + other_cost;
        let running = b
            .step(Money, "running", "Running cost a year")
            .is(itemised.select(lines, one_figure_a_year));
        let annual = b
            .step(Money, "annual", "Cost a year")
            .is(itemised.select(running + hardware_cost, running));

        b.aside(price_per_gpu, move |now| say!(now, "{outlay} in all"));
        b.summary(group, move |now| match now.is_set(itemised) {
            true => say!(now, "itemised, {annual} a year"),
            false => "one figure".into(),
        });
        Self {
            gpus,
            hours,
            itemised,
            one_figure,
            price_per_gpu,
            life_months,
            residual,
            capital_rate,
            kw_per_gpu,
            staff_fte,
            pue,
            power_price,
            other_cost,
            month_discount,
            annuity,
            outlay,
            end_value,
            hardware_cost,
            power_cost,
            space_cost,
            people_cost,
            running,
            annual,
        }
    }
}
