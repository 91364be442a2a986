//! Token counts give the demand. They say nothing of speed: a server is seldom at full load.

use formula::text;
use model::measures::Measures;
use model::pairing::Pairing;

use super::Serving;

pub fn pair(serving: &Serving, measures: &Measures, pairing: &mut Pairing) {
    let (demand, request) = (serving.demand, serving.demand.request);
    pairing.measurable = vec![
        demand.monthly_mtok,
        request.input_tokens,
        request.output_tokens,
        request.cached,
        demand.peak_ratio,
    ];
    pairing.prices = vec![demand.api.output, demand.api.input];
    let Some(tokens) = &measures.tokens else {
        return;
    };
    let from = &tokens.from;
    if !pairing.set(
        demand.monthly_mtok,
        tokens.monthly_mtok(),
        "output tokens, scaled to a month",
        from,
    ) {
        return;
    }
    for switch in [demand.by_bill, demand.by_requests] {
        if pairing.value(switch) != 0.0 {
            pairing.set(switch, Some(0.0), "so that tokens count", from);
        }
    }

    let over = |part: Option<f64>, whole: Option<f64>| Some(part? / whole?);
    let answer = over(tokens.output, tokens.requests);
    if !pairing.set(
        request.output_tokens,
        answer,
        "output tokens over requests",
        from,
    ) {
        pairing.warn(text!(
            "Without a count of requests, the answer length is kept, and the prompt length set in \
             proportion to it. Check both: they decide what fits in memory."
        ));
    }
    let prompt =
        over(tokens.input, tokens.output).map(|ratio| ratio * pairing.value(request.output_tokens));
    pairing.set(
        request.input_tokens,
        prompt,
        "input tokens for each answer",
        from,
    );
    pairing.set(
        request.cached,
        tokens.cached_share(),
        "cached over all input",
        from,
    );
    pairing.set(
        demand.peak_ratio,
        tokens.peak_ratio,
        "the busiest five minutes over the mean",
        from,
    );
}
