"""SMT-LIB programs: first-order formulas whose symbols are declared, each with its sorts."""
