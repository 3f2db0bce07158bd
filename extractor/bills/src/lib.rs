//! Forecasts of what becomes of bills.
