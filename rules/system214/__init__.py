"""The 214 System."""
