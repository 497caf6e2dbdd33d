"""The `startable` command with the toy game registered."""

from startable.cli.app import main
from startable.engine import registry
from tests import seeded
from tests.toy import ENTRY_POINT

registry.installed()["toy"] = ENTRY_POINT
seeded.install()
main()
