"""Runs dmoj-cli, adding a line of JSON for each test, as its own lines leave out the points."""

import json

from dmoj import cli


def show(_manager, _position, result):
    codes = result.readable_codes()
    print(json.dumps([result.case.batch, codes[0], result.points]), flush=True)


cli.LocalPacketManager.test_case_status_packet = show
cli.main()
