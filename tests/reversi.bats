#!/usr/bin/env bats
load common

@test "reversi: bitboards follow the rule, and every form reads back" {
    unit reversi
}
