"""API prices for a million tokens: closed models, and hosts of open ones."""

from datetime import datetime

# Only `refresh` installs this package.
from genai_prices.data import providers  # pyright: ignore[reportMissingImports]
from genai_prices.types import TieredPrices  # pyright: ignore[reportMissingImports]

from figures import Entry, Package, listed

KINDS = ("input", "cached", "output")
PROVIDERS = {provider.id: provider for provider in providers}


def list_apis(closed: Entry, models: Entry, package: Package) -> list[Entry]:
    entries = [offer(provider, api_id, package) for provider, ids in closed.items() for api_id in ids]
    for model_id, model in models.items():
        hosts = [
            offer(provider, api_id, package)
            | {"id": f"{model_id}-{provider}", "name": model["name"], "model": model_id}
            for provider, api_id in model["hosts"].items()
        ]
        if len(hosts) > 1:
            entries.append(median_host(hosts, package))
        entries += hosts
    return entries


def offer(provider_id: str, api_id: str, package: Package) -> Entry:
    provider = PROVIDERS[provider_id]
    api = next((api for api in provider.models if api.id == api_id and not api.deprecated), None)
    if api is None:
        raise SystemExit(f"{provider.name} no longer lists {api_id}. Take it out of apis.toml or models.toml.")
    prices = api.get_prices(datetime.fromisoformat(f"{package.date}T12:00Z"))
    tiers = (prices.input_mtok, prices.cache_read_mtok or prices.input_mtok, prices.output_mtok)
    # A higher tier applies only to very long prompts.
    values = (float(tier.base if isinstance(tier, TieredPrices) else tier) for tier in tiers)
    source = f"{provider.name}'s list price, in {package.credit}"
    figures = {kind: listed([value], source, package.date, digits=4) for kind, value in zip(KINDS, values, strict=True)}
    return {"id": api_id, "name": (api.name or api_id).replace("gpt ", "GPT-"), "provider": provider.name, **figures}


def median_host(hosts: list[Entry], package: Package) -> Entry:
    provider = f"Median of {len(hosts)} hosts"
    source = f"{provider}, in {package.credit}"
    figures = {kind: listed([host[kind]["value"] for host in hosts], source, package.date, digits=4) for kind in KINDS}
    return hosts[0] | {"id": f"{hosts[0]['model']}-median", "provider": provider, **figures}
