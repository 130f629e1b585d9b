"""Shared limits. Input past one is refused, never cut short. docs/limits.md has the main ones."""

MEGABYTE = 1_000_000

SEATS = 200  # Seats in a campaign
DEVICES_PER_SEAT = 20  # Devices in one seat; the oldest makes way
KNOCKS_PER_SEAT = 5  # Knocks waiting for one seat
KNOCK_HOURS = 24  # Hours that a knock waits
SHORTEST_PASSPHRASE = 8  # Fewest characters in a passphrase
GUESSES_PER_SEAT_PER_HOUR = 20  # Tries of one seat's passphrase in an hour
GUESSES_PER_ADDRESS_PER_HOUR = 10  # Tries of passphrases from one address in an hour
BIN_DAYS = 30  # Days that a host can bring back what someone deleted of another's
BOUNDARIES = 200  # Lines and veils in a campaign
FACES_IN_ROLL = 1_000  # Faces typed for one roll
PLAIN_DICE = 100  # Plain dice in one roll
PLAIN_SIDES = 1_000  # Sides of each
NAME_LENGTH = 200  # Characters in a name
TEXT_LENGTH = 20_000  # Characters in any other text
ITEMS_IN_COMMAND = 200  # Items in one list of a command

NOTES = 5_000  # Notes in a campaign
NOTE_CHARACTERS = 20 * MEGABYTE  # In all notes and their revisions
REVISIONS = 30  # Revisions kept of a note; the oldest makes way
SEARCH_HITS = 100  # Search results shown; the rest are counted
PREPARATIONS_PER_SEAT = 200  # Secret preparations of one seat

PICTURE_BYTES = 30 * MEGABYTE  # An upload
PICTURE_PIXELS = 70_000_000  # Pixels in an upload
PICTURE_SECONDS = 30  # Seconds to read one
PICTURE_SIDE = 2_000  # Pixels along the longer side; a larger one is scaled down
PICTURE_SHORT_SIDE = 1_000  # Pixels along the shorter side, below which that scaling stops
PORTRAIT_SIDE = 400  # Pixels along a portrait's side
PICTURES = 2_000  # Pictures in a campaign
CAMPAIGN_PICTURE_BYTES = 100 * MEGABYTE  # All of a campaign's pictures, as kept
UNSEEN_PICTURES = 100  # Pictures of one player that the table has not seen; not a host's or a GM's
UNSEEN_PICTURE_BYTES = 15 * MEGABYTE  # The size of those
PAGE_PICTURE_BYTES = 7 * MEGABYTE  # All the pictures in a page to take away; they are scaled to fit
PICTURES_AT_ONCE = 2  # Uploads that a server reads at once; the rest wait

ORACLE_BYTES = 20 * MEGABYTE  # A file of tables
ORACLE_YAML_BYTES = 5 * MEGABYTE  # A YAML file
ORACLE_UNPACKED_BYTES = 40 * MEGABYTE  # A workbook, unpacked
ORACLE_WORKBOOK_MEMORY = 500 * MEGABYTE  # Memory to read a workbook, on Linux
ORACLE_EDITABLE_CHARACTERS = 250_000  # In a table that is edited on the page
ORACLE_DEPTH = 50  # Depth of references in a draw
ORACLE_OUTPUT = 20_000  # Characters in a result
ORACLE_FILE_NESTING = 100  # Depth of nesting in a file
ORACLE_COLUMNS = 200  # Columns in a spreadsheet
ORACLE_ROWS = 1_000_000  # Rows in a table
ORACLE_READING_SECONDS = 60  # Seconds to read an upload
ORACLE_TABLES = 2_000  # A campaign's own tables
ORACLE_CAMPAIGN_CHARACTERS = 40 * MEGABYTE  # Characters in all of them
PRINTED_ROWS = 2_000  # Rows of tables in the kit to print; a table that does not fit is only named
RESULTS_IN_DRAW = 20  # Results in one draw
PRIVATE_RESULTS = 40  # Results that one GM holds in private
RESULTS_ON_COMMAND_LINE = 100_000  # Results of `inglenook oracle draw`
RESULTS_KEPT = 250  # Results kept on the table; all stay in the journal

ODDS_WAITING = 32  # Questions waiting on one server
ODDS_SECONDS = 60  # Seconds to answer one
LAB_FEWEST_CAMPAIGNS = 5  # Fewest campaigns in a study
LAB_CAMPAIGNS = 100_000  # Most campaigns in a study
LAB_SESSIONS = 1_000  # Sessions in each
LAB_VARIANTS = 12  # Variants in a study
LAB_ROLLS = 50_000_000  # Rolls in a study
LAB_WORKERS = 60  # Worker processes

REQUEST_BYTES = 1 * MEGABYTE  # A request's body
DOWNLOADS_AT_ONCE = 3  # Files that a server writes at once; the rest wait
IMPORT_BYTES = 200 * MEGABYTE  # Through the page; the command line has no limit
IMPORT_LINE_BYTES = 64 * MEGABYTE  # One line of any import
BACKUP_BYTES = 2_000 * MEGABYTE  # A backup uploaded on the owner's page
REQUESTS_PER_MINUTE = 3_000  # Requests a minute from one address, static files apart
COMMANDS_PER_MINUTE = 300  # Commands a minute from one seat
NEW_CAMPAIGNS_PER_HOUR = 20  # With imports and lessons, by address; not the owner's
SOCKETS_PER_DEVICE = 20  # Live screens of one table on one device

PATIENCE_HOURS = 720  # Hours that a slow pace waits before others may act
NUDGE_EVERY_HOURS = 4  # Hours between nudges of one player for one move
DELIVERY_TRIES = 84  # Tries to deliver one message
FAILURES_SHOWN = 20  # Failed messages shown, the latest first

PRACTICE_TABLES = 50  # Practice tables; the longest idle makes way
PRACTICE_COMMANDS = 300  # Commands at a practice table
PRACTICE_COMMAND_CHARACTERS = 2_000  # Characters in one of those commands

IDLE_MINUTES = 10  # Minutes before an idle campaign leaves memory
BACKUP_EVERY_MINUTES = 60  # Minutes between automatic backups
BACKUPS_RECENT = 6  # Latest automatic backups kept
BACKUPS_DAILY = 14  # Days of play that also keep their last one
DELETED_DAYS = 90  # Days that a deleted campaign can be brought back
STRANGERS_CAMPAIGNS = 500  # Campaigns that strangers may keep, under `--anyone-creates`
STRANGERS_CAMPAIGN_BYTES = 20 * MEGABYTE  # The size of each
