mod files;
mod game;
mod generate;
mod judge;
mod progress;
mod suite;
