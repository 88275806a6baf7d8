#!/usr/bin/env bats
load common

@test "dots: positions and moves read back, and pictures are read as typed" {
    unit dots_rules
}

@test "dots: the solver, nimstring and the chain formula agree with brute force" {
    unit dots_solver
}
