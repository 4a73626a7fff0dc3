"""From words to a grid."""
