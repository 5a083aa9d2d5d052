@echo off
set MODE=release
