/** What classic scripts share. Each folder's declarations add the members that it provides. */
interface ReadfitScope {}

declare var Readfit: ReadfitScope;
