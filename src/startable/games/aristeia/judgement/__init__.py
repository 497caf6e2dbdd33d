"""What is good in Aristeia!, for bots and for the advice that the table gives."""
