#!/bin/sh
read -r first second
cat greeting.txt
echo $((first + second))
